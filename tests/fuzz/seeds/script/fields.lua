function apply(self, target, time)
  local face = self.o.geometry
  face.positions = {vec(0, 0, 0), self.v * time, {0, 1, 0}}
  face.indices = {0, 2, 1}
  target.rotation = quat(vec(0, 1, 0), time):slerp(euler(1, 2, 3), 0.5) * look(self.v:cross{1, 0, 0})
  target["scale.y"] = math.noise(time) + world_position(find("lamp")):length()
  target.states[1].diffuse = {1, 0, 0}
  target.geometry.rings = self.n + 3
  find("tail").name = self.s .. tostring(self.v)
  self.o.geometry = target.geometry
  self.o.states[1].texture = nil
end
