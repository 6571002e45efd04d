# Flat trees that turn about their trunks, and a sign that stays parallel to the screen, in fog.
bough: 1
user_data: [{type: UserData, name: camera, text: main}]
root:
  type: Node
  states:
    - {type: FogState, color: [0.78, 0.82, 0.86], start: 8, end: 45}
  children:
    - {type: Camera, name: main, translation: [0, 3, 10], fov: 40, far: 60, rotation: {axis: [1, 0, 0], degrees: -7}}
    - {type: Mesh, name: sky, geometry: {type: Sphere, radius: 45},
       states: [{type: CullState, faces: front}]}
    - {type: Mesh, name: ground, geometry: {type: Plane, size: [100, 100]},
       states: [{type: Material, lit: false, diffuse: [0.42, 0.55, 0.3, 1]}]}
    - type: Node
      name: wood
      controllers: [{type: SpinController, rate: 0.2}]
      children:
        - type: BillboardNode
          mode: axis
          translation: [-3.5, 0, 0]
          children:
            - type: Mesh
              geometry:
                type: VertexGeometry
                id: tree
                positions: [[-0.3, 0, -0.1], [0.3, 0, -0.1], [0, 3, -0.1], [-1.5, 0.9, 0], [1.5, 0.9, 0], [0, 3.6, 0],
                            [-1.1, 2.4, 0.1], [1.1, 2.4, 0.1], [0, 4.8, 0.1]]
                colors: [[0.4, 0.25, 0.1, 1], [0.3, 0.18, 0.1, 1], [0.3, 0.18, 0.1, 1],
                         [0.1, 0.4, 0.2, 1], [0, 0.25, 0.15, 1], [0, 0.2, 0.1, 1],
                         [0.15, 0.5, 0.2, 1], [0, 0.3, 0.15, 1], [0.3, 0.6, 0.25, 1]]
        - {type: BillboardNode, mode: axis, translation: [4.5, 0, -2], children: [{type: Mesh, geometry: {ref: tree}}]}
        - {type: BillboardNode, mode: axis, translation: [-7, 0, -7], children: [{type: Mesh, geometry: {ref: tree}}]}
        - {type: BillboardNode, mode: axis, translation: [1.5, 0, -9], children: [{type: Mesh, geometry: {ref: tree}}]}
        - {type: BillboardNode, mode: axis, translation: [9, 0, -10], children: [{type: Mesh, geometry: {ref: tree}}]}
        - {type: BillboardNode, mode: axis, translation: [-2.5, 0, -15], children: [{type: Mesh, geometry: {ref: tree}}]}
        - {type: BillboardNode, mode: axis, translation: [-12, 0, -16], children: [{type: Mesh, geometry: {ref: tree}}]}
        - {type: BillboardNode, mode: axis, translation: [6, 0, -19], children: [{type: Mesh, geometry: {ref: tree}}]}
        - {type: BillboardNode, mode: axis, translation: [15, 0, -21], children: [{type: Mesh, geometry: {ref: tree}}]}
        - {type: BillboardNode, mode: axis, translation: [-7, 0, -25], children: [{type: Mesh, geometry: {ref: tree}}]}
        - {type: BillboardNode, mode: axis, translation: [1, 0, -29], children: [{type: Mesh, geometry: {ref: tree}}]}
        - type: BillboardNode
          name: marker
          mode: screen
          translation: [0.5, 1.2, 2]
          children:
            - {type: Mesh, rotation: {axis: [1, 0, 0], degrees: 90}, geometry: {type: Torus, radius: 0.5, tube_radius: 0.1},
               states: [{type: Material, diffuse: [1, 0.75, 0.1, 1]}]}
