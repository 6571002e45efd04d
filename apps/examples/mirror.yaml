# A sky box, a planar mirror, and planar shadows, which the mirror shows too.
bough: 1
user_data: [{type: UserData, name: camera, text: main}]
root:
  type: Node
  children:
    - {type: Camera, name: main, translation: [3.6, 3.2, 8.4], fov: 42, controllers: [{type: LookAtController, point: [0, 1.5, 0]}]}
    - {type: Light, id: sun, direction: [0.7, -0.8, -0.25], color: [0.8, 0.74, 0.62], ambient: [0.36, 0.38, 0.45]}
    - type: ShadowNode
      light: {ref: sun}
      casters: [{ref: things}, {ref: stand}]
      color: [0.1, 0.1, 0.25, 0.5]
      children:
        - type: Mesh
          name: floor
          geometry: {type: Plane, size: [10, 10], segments: 8}
          states:
            - type: TextureState
              filter: nearest
              scale: [5, 5]
              texture: {type: Texture, id: checker, width: 2, height: 2,
                        pixels: [[225, 215, 195, 255], [175, 165, 150, 255], [175, 165, 150, 255], [225, 215, 195, 255]]}
    - type: Mesh
      id: stand
      translation: [-0.8, 1.8, -2.6]
      geometry: {type: Box, size: [6.4, 3.6, 0.16]}
      states: [{type: Material, diffuse: [0.45, 0.28, 0.15, 1]}]
    - type: MirrorNode
      translation: [-0.8, 1.8, -2.5]
      rotation: {axis: [1, 0, 0], degrees: 90}
      reflectance: 0.85
      children:
        - {type: Mesh, geometry: {type: Plane, size: [6, 3.2]}, states: [{type: Material, diffuse: [0.4, 0.7, 0.8, 1]}]}
    - type: Node
      id: things
      controllers: [{type: SpinController, rate: 0.5}]
      children:
        - {type: Mesh, translation: [-1.4, 1.3, 0.4], rotation: {axis: [1, 0, 0.3], degrees: 70},
           geometry: {type: Torus, radius: 0.8, tube_radius: 0.28},
           states: [{type: Material, diffuse: [0.9, 0.25, 0.2, 1], specular: [0.6, 0.6, 0.6]}]}
        - {type: Mesh, translation: [1.2, 0.9, 0.6], geometry: {type: Cylinder, radius: 0.7, height: 1.8, taper: 1},
           states: [{type: Material, diffuse: [0.2, 0.65, 0.4, 1]}]}
    - type: SkyBox  # six faces of 3 by 3: +x, -x, +y, -y, +z, -z
      texture:
        type: Texture
        width: 3
        height: 18
        pixels: [[150, 190, 235, 255], [150, 190, 235, 255], [150, 190, 235, 255],
                 [250, 215, 180, 255], [250, 215, 180, 255], [250, 215, 180, 255],
                 [225, 190, 165, 255], [225, 190, 165, 255], [225, 190, 165, 255],
                 [150, 190, 235, 255], [150, 190, 235, 255], [150, 190, 235, 255],
                 [250, 215, 180, 255], [250, 215, 180, 255], [250, 215, 180, 255],
                 [225, 190, 165, 255], [225, 190, 165, 255], [225, 190, 165, 255],
                 [70, 120, 210, 255], [70, 120, 210, 255], [70, 120, 210, 255],
                 [70, 120, 210, 255], [70, 120, 210, 255], [70, 120, 210, 255],
                 [70, 120, 210, 255], [70, 120, 210, 255], [70, 120, 210, 255],
                 [225, 190, 165, 255], [225, 190, 165, 255], [225, 190, 165, 255],
                 [225, 190, 165, 255], [225, 190, 165, 255], [225, 190, 165, 255],
                 [225, 190, 165, 255], [225, 190, 165, 255], [225, 190, 165, 255],
                 [150, 190, 235, 255], [150, 190, 235, 255], [150, 190, 235, 255],
                 [250, 215, 180, 255], [250, 215, 180, 255], [250, 215, 180, 255],
                 [225, 190, 165, 255], [225, 190, 165, 255], [225, 190, 165, 255],
                 [150, 190, 235, 255], [150, 190, 235, 255], [150, 190, 235, 255],
                 [250, 215, 180, 255], [250, 215, 180, 255], [250, 215, 180, 255],
                 [225, 190, 165, 255], [225, 190, 165, 255], [225, 190, 165, 255]]
