-- A window with the machine code of the function at the cursor. It and the source follow each
-- other's cursor.

local M = {}

local colours = vim.api.nvim_create_namespace('inlens.listing')
local partners = vim.api.nvim_create_namespace('inlens.listing.partners')

local GROUPS = { heading = 'Title', remark = 'Comment', source = 'String' }

---@class inlens.Row
---@field kind 'heading'|'remark'|'source'|'instruction'
---@field text string
---@field note? string
---@field line? integer Of the listed function, from 0
---@field source? { uri: string, line: integer } Where it is written

---@class inlens.Listing
---@field stale boolean
---@field function? string
---@field firstLine? integer
---@field lastLine? integer
---@field rows inlens.Row[]

---@class inlens.Pane
---@field buffer integer
---@field window integer
---@field source integer The window that it follows
---@field document integer The buffer that the listing is of
---@field listing inlens.Listing
---@field requests integer So far; only the answer to the last one counts

---@type inlens.Pane?
local pane

---@param buffer integer
---@return vim.lsp.Client?
local function client_of(buffer)
  return vim.bo[buffer].filetype == 'go'
      and vim.lsp.get_clients({ name = 'inlens', bufnr = buffer })[1]
    or nil
end

---@param buffer integer
---@param line integer From 0
local function mark_partner(buffer, line)
  local mark = { line_hl_group = 'InlensPartner', strict = false }
  vim.api.nvim_buf_set_extmark(buffer, partners, line, 0, mark)
end

---@param shown inlens.Pane
local function clear_partners(shown)
  for _, buffer in ipairs({ shown.buffer, shown.document }) do
    if vim.api.nvim_buf_is_valid(buffer) then
      vim.api.nvim_buf_clear_namespace(buffer, partners, 0, -1)
    end
  end
end

--- Marks the rows of a line of the source, and gives the number of the first.
---@param shown inlens.Pane
---@param line integer?
---@return integer?
local function mark_rows(shown, line)
  clear_partners(shown)
  local first
  for number, row in ipairs(shown.listing.rows) do
    if line and row.line == line then
      first = first or number
      mark_partner(shown.buffer, number - 1)
    end
  end
  return first
end

---@param shown inlens.Pane
local function follow_source(shown)
  local first = mark_rows(shown, vim.api.nvim_win_get_cursor(shown.source)[1] - 1)
  if first and vim.api.nvim_get_current_win() ~= shown.window then
    vim.api.nvim_win_set_cursor(shown.window, { first, 0 })
  end
end

---@param shown inlens.Pane
---@return inlens.Row?
local function row_at_cursor(shown)
  return shown.listing.rows[vim.api.nvim_win_get_cursor(shown.window)[1]]
end

---@param shown inlens.Pane
---@return boolean
local function has_source(shown)
  return vim.api.nvim_win_is_valid(shown.source)
    and vim.api.nvim_win_get_buf(shown.source) == shown.document
end

---@param shown inlens.Pane
local function follow_listing(shown)
  local line = (row_at_cursor(shown) or {}).line
  mark_rows(shown, line)
  if line and has_source(shown) and line < vim.api.nvim_buf_line_count(shown.document) then
    mark_partner(shown.document, line)
    vim.api.nvim_win_set_cursor(shown.source, { line + 1, 0 })
  end
end

---@param shown inlens.Pane
local function draw(shown)
  local rows = shown.listing.rows
  vim.bo[shown.buffer].modifiable = true
  local lines = vim.tbl_map(function(row)
    return row.text .. (row.note or '')
  end, rows)
  vim.api.nvim_buf_set_lines(shown.buffer, 0, -1, false, lines)
  vim.bo[shown.buffer].modifiable = false
  vim.api.nvim_buf_clear_namespace(shown.buffer, colours, 0, -1)
  for number, row in ipairs(rows) do
    local is_faded = shown.listing.stale and row.kind ~= 'remark'
    local group = is_faded and 'NonText' or row.note and 'WarningMsg' or GROUPS[row.kind]
    if group then
      local start = row.note and not is_faded and #row.text or 0
      local mark = { end_col = #lines[number], hl_group = group }
      vim.api.nvim_buf_set_extmark(shown.buffer, colours, number - 1, start, mark)
    end
  end
  -- The first row tells the state, which must stay in sight.
  vim.wo[shown.window][0].winbar = (shown.listing['function'] or '')
    .. '  '
    .. rows[1].text:gsub('%%', '%%%%')
end

--- Asks for the listing at the cursor of the source, if there is a pane.
function M.update()
  local shown = pane
  local client = shown and has_source(shown) and client_of(shown.document)
  if not shown or not client then
    return
  end
  shown.requests = shown.requests + 1
  local number = shown.requests
  local params = vim.lsp.util.make_position_params(shown.source, client.offset_encoding)
  ---@diagnostic disable-next-line: param-type-mismatch
  client:request('inlens/listing', params, function(_, listing)
    if listing and pane == shown and number == shown.requests and has_source(shown) then
      shown.listing = listing
      draw(shown)
      follow_source(shown)
    end
  end, shown.document)
end

---@param shown inlens.Pane
local function on_cursor(shown)
  local window, buffer = vim.api.nvim_get_current_win(), vim.api.nvim_get_current_buf()
  if vim.api.nvim_win_get_buf(shown.window) ~= shown.buffer then
    return
  elseif window == shown.window then
    follow_listing(shown)
  elseif client_of(buffer) then
    local line, listing = vim.fn.line('.') - 1, shown.listing
    local is_inside = listing.firstLine and listing.firstLine <= line and line <= listing.lastLine
    local is_listed = is_inside and buffer == shown.document
    clear_partners(shown)
    shown.source, shown.document = window, buffer
    if is_listed then
      follow_source(shown)
    else
      M.update()
    end
  end
end

---@param shown inlens.Pane
local function go_to_source(shown)
  local source = (row_at_cursor(shown) or {}).source
  if source and vim.api.nvim_win_is_valid(shown.source) then
    local start = { line = source.line, character = 0 }
    vim.api.nvim_set_current_win(shown.source)
    local location = { uri = source.uri, range = { start = start, ['end'] = start } }
    vim.lsp.util.show_document(location, 'utf-8')
  end
end

---@param shown inlens.Pane
local function on_close(shown)
  pane = nil
  clear_partners(shown)
  vim.api.nvim_create_augroup('inlens.listing', {})
  local client = vim.api.nvim_buf_is_valid(shown.document) and client_of(shown.document)
  if client then
    local place = { uri = vim.uri_from_bufnr(shown.document) }
    local params = { command = 'inlens.closeListing', arguments = { place } }
    client:request('workspace/executeCommand', params, function() end, shown.document)
  end
end

---@return inlens.Pane
local function create_pane()
  local buffer = vim.api.nvim_create_buf(false, true)
  local shown = {
    buffer = buffer,
    window = vim.api.nvim_open_win(buffer, false, { split = 'right' }),
    source = vim.api.nvim_get_current_win(),
    document = vim.api.nvim_get_current_buf(),
    listing = { stale = false, rows = {} },
    requests = 0,
  }
  vim.bo[buffer].bufhidden, vim.bo[buffer].filetype = 'wipe', 'inlens-listing'
  vim.bo[buffer].undolevels = -1
  local options = vim.wo[shown.window][0]
  options.wrap, options.number, options.relativenumber, options.list = false, false, false, false
  options.scrolloff = 5
  vim.api.nvim_set_hl(0, 'InlensPartner', { default = true, link = 'Visual' })

  ---@param handle fun(shown: inlens.Pane)
  local function bound(handle)
    return function()
      if vim.api.nvim_win_is_valid(shown.window) or handle == on_close then
        handle(shown)
      end
    end
  end
  vim.keymap.set('n', 'q', '<Cmd>close<CR>', { buffer = buffer })
  vim.keymap.set('n', '<CR>', bound(go_to_source), { buffer = buffer })
  local group = vim.api.nvim_create_augroup('inlens.listing', {})
  vim.api.nvim_create_autocmd(
    { 'CursorMoved', 'CursorMovedI' },
    { group = group, callback = bound(on_cursor) }
  )
  vim.api.nvim_create_autocmd('LspAttach', { group = group, callback = bound(M.update) })
  vim.api.nvim_create_autocmd(
    'BufWipeout',
    { group = group, buffer = buffer, callback = bound(on_close) }
  )
  return shown
end

--- Opens the window beside the current one, or turns it to the cursor.
---@param line? integer To go to first, from 0
function M.open(line)
  if vim.bo.filetype ~= 'go' then
    require('inlens').notify('only Go has machine code', vim.log.levels.WARN)
    return
  end
  if line then
    vim.api.nvim_win_set_cursor(0, { line + 1, 0 })
  end
  pane = pane or create_pane()
  pane.source, pane.document = vim.api.nvim_get_current_win(), vim.api.nvim_get_current_buf()
  M.update()
end

return M
