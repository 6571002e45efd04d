local names = {"children", "controllers", "states", "geometry", "skin", "layers", "clip", "tracks"}
function event(self, target)
  local at = target
  for i = 1, 12 do
    pcall(function()
      local name = names[math.random(#names)]
      local found = at[name]
      at[name] = found
      at = type(found) == "table" and found[1] or found or target
    end)
  end
end
