-- The subcommands of :Inlens.

local inlens = require('inlens')
local jobs = require('inlens.jobs')
local printout = require('inlens.printout')
local profiles = require('inlens.profiles')
local server = require('inlens.server')

local M = {}

local TARGETS = {
  'amd64',
  'arm64',
  '386',
  'arm',
  'riscv64',
  'js/wasm',
  'darwin/arm64',
  'windows/amd64',
}

local MEASURE_OPTIONS = { 'in', 'count', 'benchtime', 'save' }

---@alias inlens.Call vim.api.keyset.create_user_command.command_args

---@param use fun(client: vim.lsp.Client, call: inlens.Call)
---@return fun(call: inlens.Call)
local function with_client(use)
  return function(call)
    local client = vim.lsp.get_clients({ name = 'inlens', bufnr = 0 })[1]
    if client then
      use(client, call)
    else
      inlens.notify('no server is attached here; see :checkhealth inlens', vim.log.levels.WARN)
    end
  end
end

--- The lines that the command was given, or else the cursor.
---@param call inlens.Call
---@param client vim.lsp.Client
---@return lsp.Range
local function range_of(call, client)
  if call.range > 0 then
    return {
      start = { line = call.line1 - 1, character = 0 },
      ['end'] = { line = call.line2, character = 0 },
    }
  end
  local cursor = vim.lsp.util.make_position_params(0, client.offset_encoding).position
  return { start = cursor, ['end'] = cursor }
end

--- A subcommand that the server carries out; the text that it gives is shown.
---@param command string
---@return fun(call: inlens.Call)
local function on_server(command)
  return with_client(function(client, call)
    local place = { uri = vim.uri_from_bufnr(0), range = range_of(call, client) }
    local params = { command = command, arguments = { place } }
    client:request('workspace/executeCommand', params, function(failure, text)
      if failure then
        inlens.notify(failure.message)
      elseif type(text) == 'string' then
        printout.open(text)
      end
    end, 0)
  end)
end

---@param call inlens.Call
local function switch_target(call)
  server.choose('target', call.fargs[2] or '')
end

---@param client vim.lsp.Client
---@param call inlens.Call
local function list_near_misses(client, call)
  require('inlens.near_misses').list(client, vim.list_slice(call.fargs, 2))
end

---@param client vim.lsp.Client
---@param call inlens.Call
local function load_profiles(client, call)
  profiles.load(client, vim.list_slice(call.fargs, 2))
end

---@param client vim.lsp.Client
---@param call inlens.Call
local function run_benchmark(client, call)
  profiles.run_benchmark(client, { uri = vim.uri_from_bufnr(0), range = range_of(call, client) })
end

--- A subcommand that takes options such as count=6; any other word is the benchmarks' pattern.
---@param command string
---@return fun(call: inlens.Call)
local function measuring(command)
  return with_client(function(client, call)
    local argument = { uri = vim.uri_from_bufnr(0), range = range_of(call, client) }
    for _, word in ipairs(vim.list_slice(call.fargs, 2)) do
      local name, value = word:match('^(%a+)=(.*)')
      local is_option = vim.list_contains(MEASURE_OPTIONS, name)
      argument[is_option and name or 'bench'] = is_option and value or word
    end
    jobs.run(client, command, argument, printout.open)
  end)
end

---@param client vim.lsp.Client
local function toggle_cold_hints(client)
  server.choose('coldHints', server.settings(client.settings).coldHints == false)
end

---@type table<string, fun(call: inlens.Call)>
local subcommands = {
  explain = with_client(function(client, call)
    require('inlens.explanation').open(client, range_of(call, client).start)
  end),
  costs = on_server('inlens.toggleLineCosts'),
  trace = on_server('inlens.trace'),
  tokens = on_server('inlens.tokens'),
  asm = with_client(function()
    require('inlens.listing').open()
  end),
  target = switch_target,
  misses = with_client(list_near_misses),
  profile = with_client(load_profiles),
  benchmark = with_client(run_benchmark),
  measure = measuring('inlens.measureFixes'),
  compare = measuring('inlens.measureEdits'),
  cancel = jobs.cancel,
  advice = with_client(profiles.list_advice),
  cold = with_client(toggle_cold_hints),
  restart = server.restart,
}

---@return string[]
local function subcommand_names()
  local names = vim.tbl_keys(subcommands)
  table.sort(names)
  return names
end

---@param call inlens.Call
function M.run(call)
  local subcommand = subcommands[call.fargs[1]]
  if subcommand then
    subcommand(call)
  else
    local names = table.concat(subcommand_names(), ', ')
    inlens.notify('the subcommands are ' .. names, vim.log.levels.ERROR)
  end
end

---@param lead string
---@param line string
---@return string[]
function M.complete(lead, line)
  local subcommand = line:match('Inlens%s+(%S+)%s')
  if subcommand == 'profile' then
    return vim.fn.getcompletion(lead, 'file')
  end
  local words = not subcommand and subcommand_names() or subcommand == 'target' and TARGETS or {}
  return vim.tbl_filter(function(word)
    return vim.startswith(word, lead)
  end, words)
end

return M
