# A page of ../paged.yaml. It is an ordinary scene, and inherits the states above its Page.
bough: 1
root:
  type: Mesh
  name: house
  geometry: {type: Box, size: [3, 2, 3]}
  children:
    - type: Mesh
      name: roof
      translation: [0, 1.7, 0]
      rotation: {axis: [0, 1, 0], degrees: 45}
      states:
        - {type: Material, diffuse: [0.75, 0.3, 0.22, 1]}
        - {type: ShadeState, flat: true}
      geometry: {type: Cylinder, radius: 2.5, height: 1.4, taper: 1, segments: 4}
    - type: Node
      states: [{type: Material, diffuse: [0.25, 0.3, 0.45, 1]}]
      children:
        - {type: Mesh, name: door, translation: [1.5, -0.3, 0], geometry: {type: Box, size: [0.1, 1.4, 0.8]}}
        - {type: Mesh, translation: [-0.7, 0.1, 1.5], geometry: {type: Box, id: pane, size: [0.7, 0.7, 0.1]}}
        - {type: Mesh, translation: [0.7, 0.1, 1.5], geometry: {ref: pane}}
