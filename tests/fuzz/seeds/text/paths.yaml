bough: 1
types:
  bough:NavBake: {}
  bough:NavDoor: {}
  bough:NavMesh: {}
root:
  type: Node
  children:
  - type: Mesh
    geometry:
      type: Plane
      size: [8, 3]
  - type: Mesh
    geometry:
      type: VertexGeometry
      positions:
      - [-1, 0, -1.5]
      - [-1, 0, 1.5]
      - [2, 1, -1.5]
      - [2, 1, 1.5]
      - [4, 1, -1.5]
      - [4, 1, 1.5]
      indices: [0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5]
  - type: NavDoor
    translation: [-2, 1, 0]
    size: [0.2, 2, 3]
    open: true
  - type: NavMesh
    name: paths
    radius: 0.3
    height: 1.5
    step_height: 0.3
    slope_limit: 40
    cell_size: 0.125
    size: [20, 10, 20]
    blocked_by: 3
    hidden_too: true
    baked:
      type: NavBake
      grid: [[0.125, 0, 0, -4.1875], [0, 0.125, 0, -0.125], [0, 0, 0.125, -1.6875]]
      radius: 2.4
      height: 12
      step_height: 2.4
      fingerprint: 514420471
      vertices:
      - [14, 1, 23]
      - [14, 1, 4]
      - [4, 1, 4]
      - [4, 1, 23]
      - [21, 1, 23]
      - [21, 1, 4]
      - [63, 9, 23]
      - [63, 9, 4]
      - [49, 9, 23]
      - [49, 9, 4]
      polygons:
      - [0, 1, 2, 3, 3, 3]
      - [0, 4, 5, 1, 1, 1]
      - [4, 6, 7, 5, 5, 5]
      triangles:
      - [2, 6, 7, 8]
      - [2, 7, 9, 8]
      - [2, 9, 4, 8]
      - [2, 9, 5, 4]
