require('inlens').activate()

local server = require('inlens.server')

---@type vim.lsp.Config
return {
  cmd = server.start,
  filetypes = { 'go', 'gomod', 'gowork', 'mlir' },
  root_dir = server.find_root,
  before_init = server.prepare,
  settings = {},
  commands = {
    ['inlens.listing'] = function(command)
      local place = command.arguments[1] --[[@as lsp.Location]]
      require('inlens.listing').open(place.range.start.line)
    end,
    ['inlens.profileBenchmark'] = function(command, context)
      local client = assert(vim.lsp.get_client_by_id(context.client_id))
      require('inlens.profiles').run_benchmark(client, command.arguments[1] --[[@as lsp.Location]])
    end,
    ['inlens.runTest'] = function(command, context)
      local client = assert(vim.lsp.get_client_by_id(context.client_id))
      local place = command.arguments[1] --[[@as lsp.Location]]
      local show = require('inlens.printout').show_test_run
      require('inlens.jobs').run(client, command.command, place, show)
    end,
    ['inlens.tidy'] = function(command, context)
      local client = assert(vim.lsp.get_client_by_id(context.client_id))
      local place = command.arguments[1] --[[@as lsp.Location]]
      require('inlens.jobs').run(client, command.command, place, function()
        vim.cmd.checktime()
        require('inlens').notify('go mod tidy has finished')
      end)
    end,
  },
  handlers = {
    ['workspace/codeLens/refresh'] = require('inlens.lenses').on_refresh,
    ['inlens/listingChanged'] = function()
      require('inlens.listing').update()
    end,
    ['inlens/profilesChanged'] = function(_, _, context)
      local client = vim.lsp.get_client_by_id(context.client_id)
      if client then
        require('inlens.profiles').paint(client)
        require('inlens.listing').update()
      end
    end,
  },
  -- The server keeps up with every keystroke.
  flags = { debounce_text_changes = 0 },
}
