# Controllers in Lua: a row of posts that ripples, and a lamp over the highest.
bough: 1
root:
  type: Node
  children:
    - type: Node
      name: posts
      id: posts
      states: [{type: Material, diffuse: [0.9, 0.6, 0.3]}]
      controllers:
        - type: ScriptController
          parameters: {height: 1.5, speed: 2}
          script: |
            function apply(self, target, time)
              for i, post in ipairs(target.children) do
                local rise = 1 + self.height * (1 + math.sin(self.speed * time - i)) / 2
                post.scale = {1, rise, 1}
                post.translation = {1.2 * (i - 3), rise / 2, 0}
              end
            end
      children:
        - {type: Mesh, geometry: {type: Box, id: post}}
        - {type: Mesh, geometry: {ref: post}}
        - {type: Mesh, geometry: {ref: post}}
        - {type: Mesh, geometry: {ref: post}}
        - {type: Mesh, geometry: {ref: post}}
    - type: Mesh
      name: lamp
      geometry: {type: Sphere, radius: 0.3}
      states: [{type: Material, emissive: [1, 1, 0.6]}]
      controllers:
        - type: ScriptController
          parameters: {row: {ref: posts}}
          script: |
            function apply(self, target)
              local posts = self.row.children
              table.sort(posts, function(a, b) return a.scale.y > b.scale.y end)
              target.translation = world_position(posts[1]) + vec(0, posts[1].scale.y / 2 + 0.5, 0)
            end
