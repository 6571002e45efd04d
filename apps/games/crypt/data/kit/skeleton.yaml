# It sits slumped until it sees the hero.
bough: 1
types:
  Fighter:
    parent: Component
    fields: {health: {kind: int, default: 2}, damage: {kind: int, default: 1}, reach: {kind: float, default: 2}, speed: {kind: float, default: 3}, steady: bool}
  Monster: {parent: Component, fields: {sight: {kind: float, default: 11}, rest: {kind: float, default: 0.2}}}
root:
  type: Node
  name: monster
  receives_decals: false
  collision_layers: 2 # so that its bones block nobody once it is no longer a Character
  user_data:
    - {type: Entity, components: [{type: Monster}, {type: Fighter, health: 3, reach: 1.8, speed: 3.4}, {type: Character, gravity: 20, blocked_by: 5}]}
  states: [{type: Material, diffuse: [0.9, 0.87, 0.74, 1]}]
  children:
    - {type: Decal, carried: true, size: [1.3, 1, 1.3]}
    - type: Mesh
      name: burst
      translation: [0, 1.1, 0]
      geometry: {type: Particles}
      states: [{type: Material, diffuse: [0.85, 0.82, 0.7, 1], lit: false}]
      controllers:
        - {type: TrailController, active: false, rate: 0, burst: 22, lifetime: 0.5, cone: 100, speed: 3, speed_spread: 1.5,
           gravity: [0, -12, 0], size: 0.07, sizes: [1, 1, 0]}
    - type: Instance
      name: figure
      source: figure.yaml
      changes:
        - {node: hips, add: {children: [{type: Mesh, translation: [0, 0.02, 0], geometry: {type: Box, size: [0.32, 0.13, 0.16]}}]}}
        - node: chest
          add:
            children:
              - {type: Mesh, name: spine, translation: [0, 0.27, -0.07], geometry: {type: Box, id: bone, size: [0.06, 0.58, 0.06]}}
              - {type: Mesh, translation: [0, 0.46, 0], scale: [1.5, 1, 0.7], geometry: {type: Box, id: rib, size: [0.38, 0.05, 0.24]}}
              - {type: Mesh, translation: [0, 0.36, 0], geometry: {ref: rib}}
              - {type: Mesh, translation: [0, 0.27, 0], scale: [0.9, 1, 0.95], geometry: {ref: rib}}
              - {type: Mesh, translation: [0, 0.18, 0], scale: [0.7, 1, 0.8], geometry: {ref: rib}}
        - node: head
          add:
            children:
              - {type: Mesh, name: skull, translation: [0, 0.19, 0.01], geometry: {type: Box, size: [0.26, 0.22, 0.27]}}
              - {type: Mesh, name: jaw, translation: [0, 0.04, 0.04], geometry: {type: Box, size: [0.17, 0.06, 0.2]}}
              - type: Node
                name: eyes
                states: [{type: Material, diffuse: [1, 0.15, 0.05, 1], lit: false}]
                children:
                  - {type: Mesh, translation: [0.065, 0.18, 0.14], geometry: {type: Box, id: eye, size: [0.07, 0.06, 0.02]}}
                  - {type: Mesh, translation: [-0.065, 0.18, 0.14], geometry: {ref: eye}}
        - {node: arm.l, add: {children: [{type: Mesh, translation: [0, -0.28, 0], geometry: {ref: bone}}]}}
        - {node: arm.r, add: {children: [{type: Mesh, translation: [0, -0.28, 0], geometry: {ref: bone}}]}}
        - node: hand.r
          add:
            children:
              - type: Mesh
                name: cleaver
                translation: [0, 0, 0.4]
                geometry: {type: Box, size: [0.025, 0.13, 0.75]}
                states: [{type: Material, diffuse: [0.55, 0.36, 0.26, 1]}]
        - {node: leg.l, add: {children: [{type: Mesh, translation: [0, -0.21, 0], geometry: {type: Box, id: shank, size: [0.08, 0.42, 0.08]}}]}}
        - {node: leg.r, add: {children: [{type: Mesh, translation: [0, -0.21, 0], geometry: {ref: shank}}]}}
        - {node: shin.l, add: {children: [{type: Mesh, translation: [0, -0.22, 0], geometry: {ref: shank}}]}}
        - {node: shin.r, add: {children: [{type: Mesh, translation: [0, -0.22, 0], geometry: {ref: shank}}]}}
