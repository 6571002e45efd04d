function apply(self)
  local t = {}
  for k, v in ("a=1, bb=(2)"):gmatch("(%w+)%s*=%s*([^,]+)") do t[k] = v:gsub("%b()", "<%0>") end
  for k, v in pairs(t) do self.s = ("%s %5.2f %q"):format(k, 1.5, v):rep(2, "-"):upper() end
  local list = {3, 1, 2, ("xyz"):find("%f[y]().-$", -2)}
  table.sort(list, function(a, b) return a > b end)
  self.s = table.concat(table.move(list, 1, 2, 3), utf8.char(233)):match("^(.)(.*)%1?")
  local m <close> = setmetatable({}, {__close = next, __index = t})
end
