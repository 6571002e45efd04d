# Paging. Each house is a plain block until the eye is within 16 units, and then pages/house.yaml.
bough: 1
user_data:
  - {type: UserData, name: camera, text: main}
root:
  type: Node
  states:
    - {type: Material, diffuse: [0.85, 0.8, 0.7, 1]}
  children:
    - {type: Camera, name: main, translation: [7, 4, 8], fov: 40, forward: [-6.5, -3.6, -12]}
    - {type: Light, direction: [-0.7, -0.8, -0.4]}
    - {type: Light, kind: ambient, color: [0.3, 0.3, 0.35]}
    - type: Mesh
      name: ground
      translation: [0, -1, -9]
      states: [{type: Material, diffuse: [0.4, 0.6, 0.3, 1]}]
      geometry: {type: Plane, size: [10, 28]}
    - type: PagedNode
      name: first
      radius: 2.8
      ranges: [[0, 16], [16, .inf]]
      children:
        - {type: Page, file: pages/house.yaml}
        - {type: Mesh, name: block, geometry: {type: Box, id: block, size: [3, 2, 3]}}
    - type: PagedNode
      name: second
      translation: [0, 0, -5]
      radius: 2.8
      ranges: [[0, 16], [16, .inf]]
      children: [{type: Page, file: pages/house.yaml}, {type: Mesh, geometry: {ref: block}}]
    - type: PagedNode
      name: third
      translation: [0, 0, -11]
      radius: 2.8
      ranges: [[0, 16], [16, .inf]]
      children: [{type: Page, file: pages/house.yaml}, {type: Mesh, geometry: {ref: block}}]
    - type: PagedNode
      name: fourth
      translation: [0, 0, -18]
      radius: 2.8
      ranges: [[0, 16], [16, .inf]]
      children: [{type: Page, file: pages/house.yaml}, {type: Mesh, geometry: {ref: block}}]
