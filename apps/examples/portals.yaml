# Two rooms and a yard, joined by portals. `bough trace` shows that the urn, though in the frustum,
# is left out because it cannot be seen through the door.
bough: 1
user_data: [{type: UserData, name: camera, text: main}]
root:
  type: Node
  children:
    - {type: Camera, name: main, translation: [0.9, -0.2, 3.4], fov: 50, rotation: {axis: [0, 1, 0], degrees: 9}}
    - {type: Light, direction: [0.35, -0.7, -0.6], color: [0.6, 0.6, 0.6], ambient: [0.5, 0.5, 0.5]}
    - type: RoomGroup
      states:
        - type: TextureState
          filter: nearest
          texture: {type: Texture, id: checker, width: 2, height: 2,
                    pixels: [[255, 255, 255, 255], [190, 190, 190, 255], [190, 190, 190, 255], [255, 255, 255, 255]]}
      children:
        - type: Room
          name: hall
          id: hall
          translation: [0, 0, 0]
          size: [8, 4, 8]
          states: [{type: Material, diffuse: [0.95, 0.7, 0.45, 1]}]
          children:
            - type: Mesh
              name: hall shell
              geometry:
                type: VertexGeometry
                id: shell  # floor, ceiling and side walls, seen from within
                positions: [[-4, -2, 4], [4, -2, 4], [4, -2, -4], [-4, -2, -4],
                            [-4, 2, 4], [-4, 2, -4], [4, 2, -4], [4, 2, 4],
                            [-4, -2, 4], [-4, -2, -4], [-4, 2, -4], [-4, 2, 4],
                            [4, -2, -4], [4, -2, 4], [4, 2, 4], [4, 2, -4]]
                uv0: [[0, 0], [4, 0], [4, 4], [0, 4], [0, 0], [4, 0], [4, 4], [0, 4],
                      [0, 0], [4, 0], [4, 2], [0, 2], [0, 0], [4, 0], [4, 2], [0, 2]]
                indices: [0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7, 8, 9, 10, 8, 10, 11, 12, 13, 14, 12, 14, 15]
            - type: Mesh
              translation: [0, 0, -4]
              geometry:
                type: VertexGeometry
                id: wall  # with a doorway
                positions: [[-4, -2, 0], [-1.2, -2, 0], [-1.2, 1, 0], [1.2, 1, 0], [1.2, -2, 0], [4, -2, 0],
                            [4, 2, 0], [-4, 2, 0]]
                uv0: [[0, 0], [1.4, 0], [1.4, 1.5], [2.6, 1.5], [2.6, 0], [4, 0], [4, 2], [0, 2]]
                indices: [0, 1, 2, 0, 2, 7, 2, 3, 7, 3, 6, 7, 3, 5, 6, 3, 4, 5]
            - {type: Portal, translation: [0, 0, -4], to: {ref: vault},
               points: [[-1.2, -2, 0], [1.2, -2, 0], [1.2, 1, 0], [-1.2, 1, 0]]}
            - {type: Mesh, name: crate, translation: [-2.6, -1.4, -2], geometry: {type: Box, size: [1.2, 1.2, 1.2]}}
        - type: Room
          name: vault
          id: vault
          translation: [0, 0, -8]
          size: [8, 4, 8]
          states: [{type: Material, diffuse: [0.4, 0.6, 0.95, 1]}]
          children:
            - type: Mesh
              name: vault shell
              geometry: {ref: shell}
            - type: Mesh
              translation: [0, 0, 4]
              rotation: [0, 1, 0, 0]
              geometry: {ref: wall}
            - {type: Portal, translation: [0, 0, 4], rotation: [0, 1, 0, 0], to: {ref: hall},
               points: [[-1.2, -2, 0], [1.2, -2, 0], [1.2, 1, 0], [-1.2, 1, 0]]}
            - type: Mesh
              translation: [0, 0, -4]
              geometry: {ref: wall}
            - {type: Portal, translation: [0, 0, -4],
               points: [[-1.2, -2, 0], [1.2, -2, 0], [1.2, 1, 0], [-1.2, 1, 0]]}
            - {type: Mesh, name: ball, translation: [-1.2, -1.3, 0], geometry: {type: Sphere, radius: 0.7}}
            - {type: Mesh, name: urn, translation: [3, -1.3, 0], geometry: {type: Cylinder, radius: 0.5, height: 1.4}}
        - {type: Mesh, name: lawn, translation: [0, -2, -32], geometry: {type: Plane, size: [40, 40]},
           states: [{type: Material, diffuse: [0.45, 0.8, 0.35, 1]}]}
        - {type: Portal, translation: [0, 0, -12], rotation: [0, 1, 0, 0], to: {ref: vault},
           points: [[-1.2, -2, 0], [1.2, -2, 0], [1.2, 1, 0], [-1.2, 1, 0]]}
