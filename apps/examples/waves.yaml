# A wave of each shape, each on another kind of field, and a texture flip.
bough: 1
root:
  type: Node
  children:
    - type: Mesh
      translation: [-4, 0, 0]
      geometry: {type: Sphere, id: ball, radius: 0.7}
      controllers: [{type: WaveController, field: translation.y, period: 2}]
    - type: Mesh
      translation: [-2, 0, 0]
      geometry: {ref: ball}
      controllers: [{type: WaveController, field: scale, shape: triangle, amplitude: 0.4, period: 2}]
    - type: Mesh
      geometry: {ref: ball}
      states:
        - type: Material
          diffuse: [0.5, 0.1, 0.1, 1]
          controllers: [{type: WaveController, field: emissive.r, shape: square, amplitude: 0.4, offset: 0.4}]
    - type: Mesh
      translation: [2, 0, 0]
      geometry: {ref: ball}
      controllers: [{type: WaveController, field: translation, shape: noise, amplitude: 0.4, period: 0.3, seed: 7}]
    - type: Mesh
      translation: [4, 0, 0]
      geometry: {type: Box, size: [1.3, 1.3, 1.3]}
      states:
        - type: TextureState
          filter: nearest
          controllers:
            - type: FlipController
              repeat: wrap
              interval: 0.4
              textures:
                - {type: Texture, width: 2, height: 1, pixels: [[250, 200, 40, 255], [40, 90, 200, 255]]}
                - {type: Texture, width: 1, height: 2, pixels: [[250, 200, 40, 255], [40, 180, 90, 255]]}
