# A plane banks along a path, and a turret looks at it while it rolls.
bough: 1
root:
  type: Node
  children:
    - {type: Mesh, geometry: {type: Cylinder, radius: 5.5, height: 0.1}, states: [{type: Material, diffuse: [0.35, 0.55, 0.35, 1]}]}
    - type: Mesh
      id: plane
      name: plane
      geometry: {type: Box, size: [0.3, 0.3, 1.4]}
      states: [{type: Material, diffuse: [0.95, 0.3, 0.25, 1]}]
      children: [{type: Mesh, geometry: {type: Box, size: [2, 0.06, 0.45]}}]
      controllers:
        - type: PathController
          points: [[4, 2, 0], [0, 3, -3.5], [-4, 1.5, 0], [0, 2.5, 3.5]]
          closed: true
          speed: 5
          banking: 1
          repeat: wrap
    - type: Mesh
      name: turret
      translation: [0, 0.5, 0]
      geometry: {type: Sphere, radius: 0.5}
      children: [{type: Mesh, translation: [0, 0, -0.9], geometry: {type: Box, size: [0.45, 0.1, 1.2]}}]
      controllers:
        - {type: LookAtController, at: {ref: plane}}
        - {type: RollController, axis: [0, 0, 1], repeat: wrap, angle: {type: KeyframeController, times: [0, 2], values: [0, 6.2831853]}}
