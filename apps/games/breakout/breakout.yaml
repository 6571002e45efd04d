# The level of breakout. The table lies in x and z, with the player towards +z.
#
# The game needs an entity named "pieces", under which everything moves; one with a Paddle; some
# with a Brick; and the node "parts", whose children it copies.
bough: 1
types: # so that tools without the game's code can open it
  Arena: {parent: Component, fields: {half_width: {kind: float}, far: {kind: float}, near: {kind: float}}}
  Paddle: {parent: Component, fields: {half_width: {kind: float}}}
  Brick:
    parent: Component
    fields:
      points: {kind: uint, default: 10}
      hits: {kind: uint, default: 1}
      prize: {kind: choice, choices: [none, wide, balls, slow, life]}
root:
  type: Node
  name: table
  user_data:
    - {type: Entity, resources: [{type: Arena, half_width: 10, far: -12, near: 12}]}
  children:
    - {type: Camera, translation: [0, 21, 20.5], fov: 42, rotation: {axis: [1, 0, 0], degrees: -46.5}}
    - {type: Light, color: [0.75, 0.72, 0.7], direction: [0.35, -1, -0.3]}
    - {type: Light, kind: ambient, color: [0.26, 0.26, 0.36]}

    - type: MirrorNode
      normal: [0, 1, 0]
      reflectance: 0.22
      children:
        - type: Mesh
          name: floor
          geometry: {type: Plane, size: [20, 24], segments: 32}
          states: [{type: Material, diffuse: [0.1, 0.12, 0.24, 1]}]
    - type: Mesh
      name: grid
      translation: [0, 0.02, 0]
      states: [{type: Material, diffuse: [0.13, 0.17, 0.33, 1], lit: false}]
      geometry:
        type: VertexGeometry
        primitive: lines
        positions: [
          [-8, 0, -12], [-8, 0, 12], [-6, 0, -12], [-6, 0, 12], [-4, 0, -12], [-4, 0, 12],
          [-2, 0, -12], [-2, 0, 12], [0, 0, -12], [0, 0, 12], [2, 0, -12], [2, 0, 12],
          [4, 0, -12], [4, 0, 12], [6, 0, -12], [6, 0, 12], [8, 0, -12], [8, 0, 12],
          [-10, 0, -10], [10, 0, -10], [-10, 0, -8], [10, 0, -8], [-10, 0, -6], [10, 0, -6],
          [-10, 0, -4], [10, 0, -4], [-10, 0, -2], [10, 0, -2], [-10, 0, 0], [10, 0, 0],
          [-10, 0, 2], [10, 0, 2], [-10, 0, 4], [10, 0, 4], [-10, 0, 6], [10, 0, 6],
          [-10, 0, 8], [10, 0, 8], [-10, 0, 10], [10, 0, 10], [-10, 0, 12], [10, 0, 12]]

    - type: Node
      name: walls
      states: [{type: Material, diffuse: [0.22, 0.25, 0.45, 1]}]
      children:
        - {type: Mesh, translation: [-10.35, 0.2, -0.35], geometry: {type: Box, id: side, size: [0.7, 1.4, 24.7]}}
        - {type: Mesh, translation: [10.35, 0.2, -0.35], geometry: {ref: side}}
        - {type: Mesh, translation: [0, 0.2, -12.35], geometry: {type: Box, size: [20, 1.4, 0.7]}}
    - type: Node
      name: neon
      states: [{type: Material, diffuse: [0.25, 0.9, 1, 1], lit: false}]
      children:
        - {type: Mesh, translation: [-10.05, 0.9, -0.05], geometry: {type: Box, id: tube, size: [0.14, 0.1, 24.1]}}
        - {type: Mesh, translation: [10.05, 0.9, -0.05], geometry: {ref: tube}}
        - {type: Mesh, translation: [0, 0.9, -12.05], geometry: {type: Box, size: [20.2, 0.1, 0.14]}}

    - type: Node
      name: parts
      visible: false
      children:
        - type: Mesh
          name: ball
          geometry: {type: Sphere, radius: 0.32, segments: 16, rings: 10}
          states: [{type: Material, diffuse: [0.5, 0.5, 0.5, 1], emissive: [0.75, 0.72, 0.55]}]
          children:
            - {type: Light, kind: point, translation: [0, 0.7, 0], color: [1, 0.9, 0.7], attenuation: [0.5, 0, 0.18]}
        - {type: Mesh, name: spark, geometry: {type: Sphere, radius: 0.22, segments: 5, rings: 3}}
        - type: Mesh
          name: wide
          geometry: {type: Torus, id: ring, radius: 0.45, tube_radius: 0.16, segments: 16, sides: 8}
          states: [{type: Material, diffuse: [0.25, 0.9, 1, 1], emissive: [0.11, 0.41, 0.45]}]
          controllers: [{type: SpinController, axis: [1, 0, 0.4], rate: 5}]
        - type: Mesh
          name: balls
          geometry: {ref: ring}
          states: [{type: Material, diffuse: [1, 0.85, 0.3, 1], emissive: [0.45, 0.38, 0.14]}]
          controllers: [{type: SpinController, axis: [1, 0, 0.4], rate: 5}]
        - type: Mesh
          name: slow
          geometry: {ref: ring}
          states: [{type: Material, diffuse: [0.6, 0.5, 1, 1], emissive: [0.27, 0.23, 0.45]}]
          controllers: [{type: SpinController, axis: [1, 0, 0.4], rate: 5}]
        - type: Mesh
          name: life
          geometry: {ref: ring}
          states: [{type: Material, diffuse: [1, 0.35, 0.5, 1], emissive: [0.45, 0.16, 0.23]}]
          controllers: [{type: SpinController, axis: [1, 0, 0.4], rate: 5}]

    - type: Node
      name: pieces
      user_data: [{type: Entity}]
      children:
        - type: Mesh
          name: paddle
          translation: [0, 0.35, 9.5]
          geometry: {type: Box, size: [3.2, 0.7, 0.6]}
          states: [{type: Material, diffuse: [0.5, 0.85, 1, 1], emissive: [0.1, 0.25, 0.35]}]
          user_data: [{type: Entity, components: [{type: Paddle, half_width: 1.6}]}]
        - type: Node
          name: rose
          states: [{type: Material, diffuse: [1, 0.27, 0.42, 1], emissive: [0.1, 0.03, 0.04]}]
          children:
            - {type: Mesh, translation: [-8.55, 0.45, -8.4], geometry: {type: Box, id: brick, size: [1.7, 0.9, 0.9]}, user_data: [{type: Entity, components: [{type: Brick, points: 70, hits: 2}]}]}
            - {type: Mesh, translation: [-6.65, 0.45, -8.4], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 70, hits: 2}]}]}
            - {type: Mesh, translation: [-4.75, 0.45, -8.4], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 70, hits: 2}]}]}
            - {type: Mesh, translation: [-2.85, 0.45, -8.4], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 70, hits: 2}]}]}
            - {type: Mesh, translation: [-0.95, 0.45, -8.4], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 70, hits: 2, prize: life}]}]}
            - {type: Mesh, translation: [0.95, 0.45, -8.4], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 70, hits: 2}]}]}
            - {type: Mesh, translation: [2.85, 0.45, -8.4], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 70, hits: 2}]}]}
            - {type: Mesh, translation: [4.75, 0.45, -8.4], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 70, hits: 2}]}]}
            - {type: Mesh, translation: [6.65, 0.45, -8.4], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 70, hits: 2}]}]}
            - {type: Mesh, translation: [8.55, 0.45, -8.4], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 70, hits: 2}]}]}
        - type: Node
          name: amber
          states: [{type: Material, diffuse: [1, 0.62, 0.16, 1], emissive: [0.1, 0.06, 0.02]}]
          children:
            - {type: Mesh, translation: [-8.55, 0.45, -7.1], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 50}]}]}
            - {type: Mesh, translation: [-6.65, 0.45, -7.1], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 50, prize: balls}]}]}
            - {type: Mesh, translation: [-4.75, 0.45, -7.1], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 50}]}]}
            - {type: Mesh, translation: [-2.85, 0.45, -7.1], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 50}]}]}
            - {type: Mesh, translation: [-0.95, 0.45, -7.1], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 50}]}]}
            - {type: Mesh, translation: [0.95, 0.45, -7.1], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 50}]}]}
            - {type: Mesh, translation: [2.85, 0.45, -7.1], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 50}]}]}
            - {type: Mesh, translation: [4.75, 0.45, -7.1], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 50}]}]}
            - {type: Mesh, translation: [6.65, 0.45, -7.1], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 50, prize: wide}]}]}
            - {type: Mesh, translation: [8.55, 0.45, -7.1], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 50}]}]}
        - type: Node
          name: lime
          states: [{type: Material, diffuse: [0.45, 0.9, 0.3, 1], emissive: [0.05, 0.09, 0.03]}]
          children:
            - {type: Mesh, translation: [-8.55, 0.45, -5.8], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 30}]}]}
            - {type: Mesh, translation: [-6.65, 0.45, -5.8], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 30}]}]}
            - {type: Mesh, translation: [-4.75, 0.45, -5.8], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 30}]}]}
            - {type: Mesh, translation: [-2.85, 0.45, -5.8], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 30}]}]}
            - {type: Mesh, translation: [-0.95, 0.45, -5.8], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 30}]}]}
            - {type: Mesh, translation: [0.95, 0.45, -5.8], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 30, prize: slow}]}]}
            - {type: Mesh, translation: [2.85, 0.45, -5.8], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 30}]}]}
            - {type: Mesh, translation: [4.75, 0.45, -5.8], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 30}]}]}
            - {type: Mesh, translation: [6.65, 0.45, -5.8], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 30}]}]}
            - {type: Mesh, translation: [8.55, 0.45, -5.8], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 30}]}]}
        - type: Node
          name: sky
          states: [{type: Material, diffuse: [0.2, 0.65, 1, 1], emissive: [0.02, 0.07, 0.1]}]
          children:
            - {type: Mesh, translation: [-8.55, 0.45, -4.5], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 10}]}]}
            - {type: Mesh, translation: [-6.65, 0.45, -4.5], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 10}]}]}
            - {type: Mesh, translation: [-4.75, 0.45, -4.5], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 10, prize: wide}]}]}
            - {type: Mesh, translation: [-2.85, 0.45, -4.5], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 10}]}]}
            - {type: Mesh, translation: [-0.95, 0.45, -4.5], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 10}]}]}
            - {type: Mesh, translation: [0.95, 0.45, -4.5], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 10}]}]}
            - {type: Mesh, translation: [2.85, 0.45, -4.5], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 10}]}]}
            - {type: Mesh, translation: [4.75, 0.45, -4.5], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 10, prize: balls}]}]}
            - {type: Mesh, translation: [6.65, 0.45, -4.5], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 10}]}]}
            - {type: Mesh, translation: [8.55, 0.45, -4.5], geometry: {ref: brick}, user_data: [{type: Entity, components: [{type: Brick, points: 10}]}]}
