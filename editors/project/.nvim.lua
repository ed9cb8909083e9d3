-- Starts Statblock's language server in Neovim 0.11 or later, which reads this after `:set exrc`.

vim.lsp.config("statblock", {
  cmd = { "statblock", "lsp" },
  filetypes = { "toml" },
  root_markers = { "Cargo.toml", ".git" },
  ---@param buffer integer
  on_attach = function(_, buffer)
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  end,
})
vim.lsp.enable("statblock")
