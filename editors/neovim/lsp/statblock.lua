-- Statblock for Neovim 0.11 or later. Copy this to ~/.config/nvim/lsp/, and add
-- `vim.lsp.enable("statblock")` to init.lua.

---@type vim.lsp.Config
return {
  cmd = { "statblock", "lsp" },
  filetypes = { "toml" },

  -- Starts only for a file of a pack, and above the pack, so that a rename reaches its overlays.
  ---@param buffer integer
  ---@param start fun(root: string)
  root_dir = function(buffer, start)
    local pack = vim.fs.root(buffer, "pack.toml")
    if pack then
      start(vim.fs.root(pack, { ".git", "Cargo.toml" }) or vim.fs.dirname(pack))
    end
  end,

  ---@param buffer integer
  on_attach = function(_, buffer)
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  end,
}
