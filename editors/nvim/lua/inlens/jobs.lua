-- Commands that run benchmarks or a test. The server runs one at a time, and it can be cancelled.

local inlens = require('inlens')

local M = {}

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
    if failure then
      inlens.notify(failure.message, vim.log.levels.WARN)
    else
      use(text)
    end
  end)
  local what = command == 'inlens.runTest' and 'the test; :Inlens cancel stops it'
    or 'benchmarks; :Inlens cancel stops them'
  inlens.notify('running ' .. what)
  cancel_running = earlier or function()
    client:cancel_request(id or 0)
  end
end

function M.cancel()
  inlens.notify(cancel_running and 'cancelled' or 'no benchmark is running')
  if cancel_running then
    cancel_running()
  end
  cancel_running = nil
end

return M
