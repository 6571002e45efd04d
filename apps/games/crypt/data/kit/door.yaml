# A locked door in a wall's place. The way out is behind it, towards -z.
bough: 1
types:
  Lock: {parent: Component}
  Exit: {parent: Component}
root:
  type: Node
  children:
    - type: Node
      name: frame
      states: [{type: TextureState, filter: nearest, texture: {type: Texture, path: ../images/bricks.png}}]
      children:
        - {type: Mesh, translation: [-1.6, 1.99, 0], geometry: {type: Box, id: jamb, size: [0.8, 3.98, 0.7]}}
        - {type: Mesh, translation: [1.6, 1.99, 0], geometry: {ref: jamb}}
        - {type: Mesh, translation: [0, 3.59, 0], geometry: {type: Box, size: [2.4, 0.78, 0.7]}}
    - type: NavDoor
      name: doorway
      translation: [0, 1.6, 0]
      size: [2.4, 3.2, 0.3]
      children:
        - type: Node
          name: hinge
          id: hinge
          translation: [-1.2, 0, 0]
          children:
            - type: Mesh
              translation: [1.2, 0, 0]
              geometry: {type: Box, size: [2.4, 3.2, 0.15]}
              states: [{type: TextureState, filter: nearest, texture: {type: Texture, path: ../images/planks.png}}]
            - type: Mesh
              name: plate
              translation: [2, -0.3, 0.1]
              geometry: {type: Box, size: [0.25, 0.35, 0.06]}
              states: [{type: Material, diffuse: [0.8, 0.6, 0.1, 1], emissive: [0.45, 0.33, 0.04]}]
    - type: Node
      name: lock
      translation: [0, 1, 1]
      user_data: [{type: Entity, components: [{type: Lock}, {type: Trigger, size: [2.4, 2, 2]}]}]
    - type: Node
      name: exit
      translation: [0, 1, -3]
      user_data: [{type: Entity, components: [{type: Exit}, {type: Trigger, size: [4, 2, 1]}]}]
      children: [{type: Light, kind: point, translation: [0, 1.5, 0], color: [0.8, 1, 0.9], intensity: 2, attenuation: [1, 0, 0.3], range: 3.2}]
clips:
  - type: Clip
    name: open
    tracks:
      - {type: KeyframeController, target: {ref: hinge}, field: rotation, easing: sine, times: [0, 1.4],
         values: [{axis: [0, 1, 0], degrees: 0}, {axis: [0, 1, 0], degrees: 100}]}
