# A wall with a door in it. Turn "hinge" about y to open that.
bough: 1
root:
  type: Node
  name: frame
  states: [{type: Material, diffuse: [0.72, 0.66, 0.56, 1]}]
  children:
    - {type: Mesh, name: left, translation: [-1.35, 1.4, 0], geometry: {type: Box, id: side, size: [1.3, 2.8, 0.3]}}
    - {type: Mesh, name: right, translation: [1.35, 1.4, 0], geometry: {ref: side}}
    - {type: Mesh, name: lintel, translation: [0, 2.55, 0], geometry: {type: Box, size: [1.4, 0.5, 0.3]}}
    - {type: Mesh, name: coping, translation: [0, 2.9, 0], geometry: {type: Box, size: [4, 0.2, 0.45]}}
    - type: Node
      name: hinge
      translation: [-0.7, 0, 0]
      children:
        - type: Mesh
          name: leaf
          translation: [0.7, 1.15, 0]
          geometry: {type: Box, size: [1.4, 2.3, 0.1]}
          states: [{type: Material, diffuse: [0.45, 0.26, 0.12, 1]}]
