-- Loaded profiles: the colour of hot lines, and the advice in the quickfix list.

local inlens = require('inlens')
local jobs = require('inlens.jobs')

local M = {}

local namespace = vim.api.nvim_create_namespace('inlens.heat')

--- How much of the error colour each level of heat mixes into the background.
local STRENGTHS = { 0.08, 0.15, 0.24, 0.36 }

---@class inlens.Advice
---@field location lsp.Location
---@field message string
---@field fix? string
---@field edited boolean

---@class inlens.Profile
---@field advice inlens.Advice[]
---@field lines { location: lsp.Location, level: integer }[]

---@param from integer
---@param to integer
---@param part number
---@return integer
local function blend(from, to, part)
  local mixed = 0
  for _, unit in ipairs({ 0x10000, 0x100, 1 }) do
    local low, high = math.floor(from / unit) % 256, math.floor(to / unit) % 256
    mixed = mixed + unit * math.floor(low + (high - low) * part)
  end
  return mixed
end

local function define_colours()
  local plain = vim.o.background == 'dark' and 0x000000 or 0xffffff
  local paper = vim.api.nvim_get_hl(0, { name = 'Normal' }).bg or plain
  for level, strength in ipairs(STRENGTHS) do
    local colour = { default = true, bg = blend(paper, 0xff5000, strength) }
    vim.api.nvim_set_hl(0, 'InlensHeat' .. level, colour)
  end
end

---@param client vim.lsp.Client
---@param use fun(profiles: inlens.Profile[])
local function fetch(client, use)
  ---@diagnostic disable-next-line: param-type-mismatch
  client:request('inlens/profiles', vim.empty_dict(), function(_, profiles)
    if profiles then
      use(profiles)
    end
  end)
end

---@param buffer integer
---@param profiles inlens.Profile[]
local function paint_buffer(buffer, profiles)
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  -- The server spells an open file's URI as the editor does. On Windows its name may differ.
  local uri = vim.uri_from_bufnr(buffer)
  for _, profile in ipairs(profiles) do
    for _, line in ipairs(profile.lines) do
      if line.location.uri == uri then
        local mark = { line_hl_group = 'InlensHeat' .. line.level, priority = line.level }
        mark.strict, mark.invalidate = false, true
        vim.api.nvim_buf_set_extmark(buffer, namespace, line.location.range.start.line, 0, mark)
      end
    end
  end
end

--- By client: whether it had a profile when it was last asked.
---@type table<integer, boolean>
local has_profile = {}

--- Colours the hot lines of the client's buffers. The marks then follow edits by themselves.
---@param client vim.lsp.Client
function M.paint(client)
  fetch(client, function(profiles)
    has_profile[client.id] = #profiles > 0
    define_colours()
    for buffer in pairs(client.attached_buffers) do
      paint_buffer(buffer, profiles)
    end
  end)
end

--- For a buffer that was just attached.
---@param client vim.lsp.Client
function M.paint_again(client)
  if has_profile[client.id] then
    M.paint(client)
  end
end

---@param advice inlens.Advice
---@return vim.quickfix.entry
local function entry_of(advice)
  local start = advice.location.range.start
  local fix = advice.fix and (' [code action: %s]'):format(advice.fix) or ''
  return {
    filename = vim.uri_to_fname(advice.location.uri),
    lnum = start.line + 1,
    col = start.character + 1,
    text = (advice.edited and '(edited since) ' or '') .. advice.message .. fix,
  }
end

---@param client vim.lsp.Client
function M.list_advice(client)
  fetch(client, function(profiles)
    local items = {}
    for _, profile in ipairs(profiles) do
      vim.list_extend(items, vim.tbl_map(entry_of, profile.advice))
    end
    vim.fn.setqflist({}, ' ', { title = 'inlens advice', items = items })
    if #items == 0 then
      inlens.notify(#profiles == 0 and 'no profile is loaded' or 'there is no advice')
    end
    vim.cmd.cwindow()
  end)
end

---@param client vim.lsp.Client
---@param files string[] With none, the profiles are cleared
function M.load(client, files)
  local paths = table.concat(vim.tbl_map(vim.fs.abspath, files), ',')
  local argument = { uri = vim.uri_from_bufnr(0), path = paths }
  local params = { command = 'inlens.loadProfile', arguments = { argument } }
  client:request('workspace/executeCommand', params, function(failure)
    if failure then
      inlens.notify(failure.message, vim.log.levels.WARN)
    end
  end, 0)
end

--- Runs the benchmark at a place, as its lens does.
---@param client vim.lsp.Client
---@param place lsp.Location
function M.run_benchmark(client, place)
  jobs.run(client, 'inlens.profileBenchmark', place, function(text)
    inlens.notify(vim.trim(text) .. '; see :Inlens advice')
  end)
end

return M
