function apply(self, target, time)
  play(target, "hop", {at = 0, fade = 0.2})
  if time > 1 then stop(target, {fade = 1}) end
end
function event(self, target, name, time)
  self.count = (self.count or 0) + 1
  self.last = find("leg")
  local list = target.children
  table.insert(list, 1, table.remove(list))
  target.children = list
  target.controllers[2].field = "translation.x"
  self.o.skin.bones = {find("tail")}
  play(target, "hop", {once = true})
end
