# The hero, with a sword, a torch, and the camera that follows.
bough: 1
types:
  Fighter:
    parent: Component
    fields: {health: {kind: int, default: 2}, damage: {kind: int, default: 1}, reach: {kind: float, default: 2}, speed: {kind: float, default: 3}, steady: bool}
  Hero: {parent: Component}
root:
  type: Node
  children:
    - type: Camera
      fov: 58
      far: 80
      user_data: [{type: Entity, components: [{type: FollowCamera, target: {ref: hero}, offset: [0, 2.1, 0], pitch: 17, distance: 4.4, lag: 0.12}]}]
    - type: Node
      name: hero
      receives_decals: false
      rotation: {axis: [0, 1, 0], degrees: 180}
      user_data:
        - type: Entity
          id: hero
          components: [{type: Hero}, {type: Fighter, health: 6, reach: 2.2, speed: 5}, {type: Character, gravity: 20, blocked_by: 5}]
      states: [{type: Material, diffuse: [0.2, 0.36, 0.72, 1], emissive: [0.02, 0.04, 0.08]}]
      children:
        - type: Light # of the torch; in the hand, a roll would take it under the floor
          kind: point
          translation: [0.3, 2.5, 0.2]
          color: [1, 0.7, 0.42]
          intensity: 0.95
          attenuation: [1, 0, 0.06]
          range: 10
          shadows: true
          controllers:
            - {type: WaveController, field: intensity, shape: noise, amplitude: 0.1, period: 0.12}
            - {type: WaveController, field: translation, shape: noise, amplitude: 0.015, period: 0.2}
        - {type: Decal, carried: true, size: [1.3, 1, 1.3]}
        - type: Mesh
          name: burst
          translation: [0, 1.1, 0]
          geometry: {type: Particles}
          states: [{type: Material, diffuse: [0.8, 0.05, 0.05, 1], lit: false}]
          controllers:
            - {type: TrailController, active: false, rate: 0, burst: 22, lifetime: 0.5, cone: 100, speed: 3, speed_spread: 1.5,
               gravity: [0, -12, 0], size: 0.07, sizes: [1, 1, 0]}
        - type: Instance
          name: figure
          source: figure.yaml
          changes:
            - node: hips
              add:
                children:
                  - {type: Mesh, translation: [0, -0.06, 0], geometry: {type: Cylinder, radius: 0.29, height: 0.3, taper: 0.3, segments: 8}}
                  - type: Mesh
                    translation: [0, 0.1, 0]
                    geometry: {type: Box, size: [0.44, 0.08, 0.32]}
                    states: [{type: Material, id: leather, diffuse: [0.36, 0.22, 0.12, 1]}]
            - node: chest
              add:
                children:
                  - {type: Mesh, translation: [0, 0.29, 0], geometry: {type: Box, size: [0.46, 0.5, 0.28]}}
                  - type: Mesh
                    name: cloak
                    translation: [0, 0.14, -0.23]
                    rotation: {axis: [1, 0, 0], degrees: 12}
                    geometry: {type: Box, size: [0.5, 0.8, 0.03]}
                    states: [{type: Material, diffuse: [0.7, 0.1, 0.1, 1], emissive: [0.1, 0.01, 0.01]}]
                    controllers: [{type: WaveController, field: translation.z, amplitude: 0.008, period: 0.7}]
                  - type: Node
                    name: torch arm
                    translation: [0.3, 0.46, 0]
                    rotation: {axis: [-1, 0, 0.6], degrees: 75}
                    children:
                      - {type: Mesh, translation: [0, -0.27, 0], geometry: {type: Box, id: arm, size: [0.14, 0.62, 0.14]}}
                  - type: Mesh
                    translation: [0.58, 0.55, 0.45]
                    casts_shadows: false
                    geometry: {type: Cylinder, radius: 0.03, height: 0.55, taper: -0.6, segments: 6}
                    states: [{ref: leather}]
                  - type: Instance
                    source: flame.yaml
                    translation: [0.58, 0.85, 0.45]
                    changes: [{node: firelight, remove: true}]
            - node: head
              add:
                children:
                  - type: Mesh
                    translation: [0, 0.13, 0.01]
                    geometry: {type: Box, size: [0.24, 0.26, 0.25]}
                    states: [{type: Material, diffuse: [0.92, 0.7, 0.55, 1]}]
                  - type: Mesh
                    name: helmet
                    translation: [0, 0.29, -0.02]
                    geometry: {type: Cylinder, radius: 0.2, height: 0.26, taper: 0.75, segments: 8}
                    states: [{type: Material, id: steel, diffuse: [0.75, 0.78, 0.84, 1], emissive: [0.08, 0.08, 0.1]}]
            - {node: arm.r, add: {children: [{type: Mesh, translation: [0, -0.27, 0], geometry: {ref: arm}}]}}
            - node: hand.r
              add:
                children:
                  - {type: Mesh, name: blade, translation: [0, 0, 0.58], geometry: {type: Box, size: [0.025, 0.09, 1]}, states: [{ref: steel}]}
                  - {type: Mesh, name: guard, translation: [0, 0, 0.1], geometry: {type: Box, size: [0.05, 0.28, 0.05]}, states: [{ref: leather}]}
            - {node: leg.l, add: {children: [{type: Mesh, translation: [0, -0.22, 0], geometry: {type: Box, id: thigh, size: [0.17, 0.46, 0.18]}}]}}
            - {node: leg.r, add: {children: [{type: Mesh, translation: [0, -0.22, 0], geometry: {ref: thigh}}]}}
            - {node: shin.l, add: {children: [{type: Mesh, translation: [0, -0.22, 0.01], geometry: {type: Box, id: boot, size: [0.16, 0.42, 0.2]}, states: [{ref: leather}]}]}}
            - {node: shin.r, add: {children: [{type: Mesh, translation: [0, -0.22, 0.01], geometry: {ref: boot}, states: [{ref: leather}]}]}}
