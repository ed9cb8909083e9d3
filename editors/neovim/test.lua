-- Edits a pack in a real Neovim, with a set-up that ships and the `statblock` on PATH:
--   nvim --clean --headless -l test.lua SET_UP FOLDER
-- FOLDER is a copy of crates/statblock-lsp/tests/packs, which this changes.

local set_up, folder = arg[1], arg[2]
if vim.fn.isdirectory(set_up) == 1 then
  vim.opt.runtimepath:prepend(set_up)
  vim.lsp.enable("statblock")
else
  dofile(set_up)
end
vim.cmd("filetype on")
vim.o.swapfile = false
vim.fn.chdir(folder)

--- Waits until `read` gives `expected`.
---@param what string
---@param expected any
---@param read fun(): any
local function expect(what, expected, read)
  if not vim.wait(30000, function() return vim.deep_equal(read(), expected) end, 20) then
    error(("%s: expected %s, found %s"):format(what, vim.inspect(expected), vim.inspect(read())))
  end
  io.stdout:write("ok  " .. what .. "\n")
end

---@param pattern string
local function go_to(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern, "c") > 0, pattern)
end

---@param method string
---@return any
local function ask(method)
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  return assert(client:request_sync("textDocument/" .. method, params, 30000, 0)).result
end

---@return string[]
local function marked()
  return vim.tbl_map(function(it)
    return vim.api.nvim_buf_get_text(0, it.lnum, it.col, it.end_lnum, it.end_col, {})[1]
  end, vim.diagnostic.get(0))
end

---@return string[]
local function first_hints()
  local range = { start = { line = 0, character = 0 }, ["end"] = { line = 6, character = 0 } }
  return vim.tbl_map(function(it)
    return it.inlay_hint.label
  end, vim.lsp.inlay_hint.get({ bufnr = 0, range = range }))
end

vim.cmd.edit("cave/rules.toml")
expect("the server attaches", 1, function() return #vim.lsp.get_clients({ bufnr = 0 }) end)
expect("rows show their odds", { "75%", "25%" }, first_hints)
vim.cmd("silent %s/weight = 3/weight = 9/")
expect("a new weight moves them", { "90%", "10%" }, first_hints)

vim.cmd([[silent %s/then = "potion"/doc = "🐀", then = "potoin"/]])
expect("a slip is marked after a wide character", { "potoin" }, marked)
go_to([[pot\zsoin]])
expect("completion offers the entry", "potion", function() return ask("completion").items[1].label end)
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
expect("the quick fix clears it", {}, marked)

go_to("potion")
expect("a hover has its stats", true, function() return ask("hover").contents.value:find("price = 5") ~= nil end)
expect("it is coloured", "enumMember", function() return vim.tbl_get(vim.lsp.semantic_tokens.get_at_pos() or {}, 1, "type") end)
vim.lsp.buf.definition()
expect("its definition opens", { "items.toml", 2 }, function() return { vim.fn.expand("%:t"), vim.fn.line(".") } end)

expect("the server attaches there too", 1, function() return #vim.lsp.get_clients({ bufnr = 0 }) end)
go_to("relic")
vim.lsp.buf.rename("idol")
expect("a rename adds `was`", 'idol = { name = "relic", price = 900, was = ["relic"] }', vim.api.nvim_get_current_line)
vim.cmd("silent wall")
expect("it reaches the overlay", true, function() return vim.fn.readblob("hard/pack.toml"):find('"idol"') ~= nil end)
expect("the packs still compile", 0, function() return vim.system({ "statblock", "check", "." }):wait().code end)

vim.fn.delete("cave/monsters.toml")
expect("a deleted file is missed", true, function() return #vim.diagnostic.get() > 0 end)
