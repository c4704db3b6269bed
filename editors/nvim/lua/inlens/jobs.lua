-- Commands that run another program. The server runs one at a time, and it can be cancelled.

local inlens = require('inlens')

local M = {}

local REQUEST_CANCELLED = -32800

--- What a command runs, if not benchmarks.
local PROGRAMS = { ['inlens.runTest'] = 'the test', ['inlens.tidy'] = 'go mod tidy' }

---@type fun()?
local cancel_running

---@param client vim.lsp.Client
---@param command string
---@param argument table
---@param use fun(text: string)
function M.run(client, command, argument, use)
  local params = { command = command, arguments = { argument } }
  local earlier = cancel_running -- if there is one, the server refuses this one
  local _, id = client:request('workspace/executeCommand', params, function(failure, text)
    cancel_running = earlier and cancel_running
    if not failure then
      use(text)
    elseif failure.code ~= REQUEST_CANCELLED then
      inlens.notify(failure.message, vim.log.levels.WARN)
    end
  end)
  inlens.notify(('running %s; :Inlens cancel stops that'):format(PROGRAMS[command] or 'benchmarks'))
  cancel_running = earlier or function()
    client:cancel_request(id or 0)
  end
end

function M.cancel()
  inlens.notify(cancel_running and 'cancelled' or 'nothing is running')
  if cancel_running then
    cancel_running()
  end
  cancel_running = nil
end

return M
