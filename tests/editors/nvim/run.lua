-- nvim --clean --headless -l run.lua PLUGIN PROGRAM_FOLDER
-- Uses the plugin as a person would, on a copy of the examples. Each test starts where the last one
-- left off.

local plugin, program_folder = arg[1], arg[2]
local here = vim.fs.dirname(vim.fs.abspath(arg[0]))
package.path = here .. '/?.lua;' .. package.path

local decisions = require('decisions')
local everyday = require('everyday')
local mlir = require('mlir')
local profiles = require('profiles')
local setup = require('setup')
local user = require('user')

assert(vim.system({ 'cp', '-R', here .. '/../../../examples', user.project }):wait().code == 0)
vim.o.swapfile = false
vim.env.PATH = program_folder .. ':' .. vim.env.PATH
vim.opt.runtimepath:prepend(plugin)
vim.lsp.enable('inlens')

decisions.test_go()
decisions.test_explanation()
decisions.test_commands()
decisions.test_fix()
setup.test_crash()
decisions.test_lens_follows_other_file()
everyday.test_refactorings()
everyday.test_package_rename()
everyday.test_test_lens()
everyday.test_tidy()
setup.test_companion()
profiles.test_benchmark_lens()
profiles.test_heat_follows_edits()
profiles.test_measuring()
profiles.test_listing()
mlir.test_mlir()
mlir.test_lit()
mlir.test_printing_lens()
setup.test_help_and_health()
setup.test_missing_server()
print('passed\n')
