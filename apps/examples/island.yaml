# The demo scene, which `bough view` shows when it is given no file.
bough: 1
user_data:
  - {type: UserData, name: camera, text: postcard}
root:
  type: Node
  name: evening
  states:
    - {type: ShadeState, flat: true}
  children:
    - {type: Camera, name: postcard, translation: [0, 5.4, 21], fov: 33, rotation: {axis: [1, 0, 0], degrees: -12}}
    - {type: Light, name: sun, color: [1, 0.8, 0.6], direction: [0.75, -0.55, -0.45]}
    - {type: Light, name: skylight, color: [0.2, 0.22, 0.4], direction: [-0.7, 0.3, -0.4]}
    - {type: Light, name: haze, kind: ambient, color: [0.36, 0.33, 0.45]}

    - type: Node
      name: island
      controllers:
        - {type: SpinController, rate: 0.12}
        - {type: WaveController, field: translation.y, amplitude: 0.12, period: 7}
      children:
        - type: Node
          name: rock
          states: [{type: Material, id: stone, diffuse: [0.52, 0.43, 0.44, 1]}]
          children:
            - {type: Mesh, translation: [0, -2.4, 0], scale: [5.5, -3.4, 5.5], geometry: {type: Cylinder, id: crag, taper: 0.92, segments: 7}}
            - {type: Mesh, translation: [2.9, -2, 1.7], scale: [2.3, -2.6, 2.3], geometry: {ref: crag}}
            - {type: Mesh, translation: [-3.2, -1.8, 1.6], scale: [2.1, -2.2, 2.1], geometry: {ref: crag}}
            - {type: Mesh, translation: [-0.4, -2.1, -3.2], scale: [2.3, -2.8, 2.3], geometry: {ref: crag}}
            - {type: Mesh, translation: [4.6, 0.1, 1.9], scale: [0.5, 0.4, 0.45], geometry: {type: Sphere, id: lump, segments: 7, rings: 4}}
            - {type: Mesh, translation: [4, 0.05, 2.6], scale: [0.28, 0.22, 0.3], geometry: {ref: lump}}
        - type: Mesh
          name: soil
          translation: [0, -0.5, 0]
          states: [{type: Material, diffuse: [0.55, 0.36, 0.24, 1]}]
          geometry: {type: Cylinder, radius: 5.6, height: 0.5, taper: -0.07, segments: 11}
        - type: Mesh
          name: meadow
          translation: [0, -0.14, 0]
          states: [{type: Material, diffuse: [0.5, 0.76, 0.33, 1]}]
          geometry: {type: Cylinder, radius: 6.2, height: 0.28, taper: 0.04, segments: 11}
          children:
            - {type: Mesh, name: hill, translation: [-1.2, 0.1, -1.4], scale: [3, 0.9, 2.7], geometry: {type: Sphere, segments: 10, rings: 6}}

        - type: Node
          name: mill
          translation: [-1.2, 0.6, -1.2]
          rotation: {axis: [0, 1, 0], degrees: 14}
          states: [{type: Material, id: wood, diffuse: [0.45, 0.27, 0.16, 1]}]
          children:
            - type: Mesh
              name: tower
              translation: [0, 1.5, 0]
              states: [{type: Material, id: linen, diffuse: [0.98, 0.93, 0.83, 1]}]
              geometry: {type: Cylinder, radius: 1.15, height: 3, taper: 0.32, segments: 8}
            - type: Mesh
              name: roof
              translation: [0, 3.6, 0]
              scale: [1.1, 1.25, 1.1]
              states: [{type: Material, id: red, diffuse: [0.85, 0.25, 0.2, 1]}]
              geometry: {type: Cylinder, id: cone, taper: 1, segments: 8}
            - {type: Mesh, name: door, translation: [0, 0.55, 1], scale: [0.5, 0.9, 0.3], geometry: {type: Box, id: box}}
            - type: Mesh
              name: window
              translation: [0, 1.6, 0]
              scale: [1.98, 0.4, 0.3]
              states: [{type: Material, diffuse: [1, 0.82, 0.35, 1], lit: false}]
              geometry: {ref: box}
            - type: Node
              name: sails
              translation: [0, 2.85, 1.25]
              rotation: {axis: [0, 0, 1], degrees: 32}
              controllers: [{type: SpinController, axis: [0, 0, 1], rate: -0.9}]
              children:
                - {type: Mesh, scale: [0.2, 0.2, 0.5], geometry: {ref: lump}}
                - {type: Mesh, scale: [4.6, 0.09, 0.09], geometry: {ref: box}}
                - {type: Mesh, scale: [0.09, 4.6, 0.09], geometry: {ref: box}}
                - type: Node
                  states: [{ref: linen}]
                  children:
                    - {type: Mesh, translation: [1.4, 0.33, 0], scale: [1.7, 0.56, 0.03], geometry: {ref: box}}
                    - {type: Mesh, translation: [-1.4, -0.33, 0], scale: [1.7, 0.56, 0.03], geometry: {ref: box}}
                    - {type: Mesh, translation: [-0.33, 1.4, 0], scale: [0.56, 1.7, 0.03], geometry: {ref: box}}
                    - {type: Mesh, translation: [0.33, -1.4, 0], scale: [0.56, 1.7, 0.03], geometry: {ref: box}}

        - type: Node
          name: wood
          states: [{type: Material, diffuse: [0.16, 0.5, 0.33, 1]}]
          children:
            - type: Node
              translation: [3.2, 0, -1.6]
              scale: [1.25, 1.25, 1.25]
              children:
                - {type: Mesh, translation: [0, 0.3, 0], scale: [0.22, 0.6, 0.22], states: [{ref: wood}], geometry: {ref: box}}
                - {type: Mesh, translation: [0, 1.15, 0], scale: [0.85, 1.3, 0.85], geometry: {ref: cone}}
                - {type: Mesh, translation: [0, 1.9, 0], scale: [0.6, 1.1, 0.6], geometry: {ref: cone}}
            - type: Node
              translation: [4.6, 0, -0.2]
              scale: [0.9, 0.9, 0.9]
              children:
                - {type: Mesh, translation: [0, 0.3, 0], scale: [0.22, 0.6, 0.22], states: [{ref: wood}], geometry: {ref: box}}
                - {type: Mesh, translation: [0, 1.15, 0], scale: [0.85, 1.3, 0.85], geometry: {ref: cone}}
                - {type: Mesh, translation: [0, 1.9, 0], scale: [0.6, 1.1, 0.6], geometry: {ref: cone}}
            - type: Node
              translation: [2, 0, -3.7]
              scale: [1.05, 1.05, 1.05]
              children:
                - {type: Mesh, translation: [0, 0.3, 0], scale: [0.22, 0.6, 0.22], states: [{ref: wood}], geometry: {ref: box}}
                - {type: Mesh, translation: [0, 1.15, 0], scale: [0.85, 1.3, 0.85], geometry: {ref: cone}}
                - {type: Mesh, translation: [0, 1.9, 0], scale: [0.6, 1.1, 0.6], geometry: {ref: cone}}
            - type: Node
              translation: [-4.7, 0, 0.6]
              scale: [1, 1, 1]
              children:
                - {type: Mesh, translation: [0, 0.3, 0], scale: [0.22, 0.6, 0.22], states: [{ref: wood}], geometry: {ref: box}}
                - {type: Mesh, translation: [0, 1.15, 0], scale: [0.85, 1.3, 0.85], geometry: {ref: cone}}
                - {type: Mesh, translation: [0, 1.9, 0], scale: [0.6, 1.1, 0.6], geometry: {ref: cone}}
            - type: Node
              translation: [-4.5, 0, -2.2]
              scale: [0.8, 0.8, 0.8]
              children:
                - {type: Mesh, translation: [0, 0.3, 0], scale: [0.22, 0.6, 0.22], states: [{ref: wood}], geometry: {ref: box}}
                - {type: Mesh, translation: [0, 1.15, 0], scale: [0.85, 1.3, 0.85], geometry: {ref: cone}}
                - {type: Mesh, translation: [0, 1.9, 0], scale: [0.6, 1.1, 0.6], geometry: {ref: cone}}
            - type: Node
              translation: [-0.5, 0, -4.9]
              scale: [0.85, 0.85, 0.85]
              children:
                - {type: Mesh, translation: [0, 0.3, 0], scale: [0.22, 0.6, 0.22], states: [{ref: wood}], geometry: {ref: box}}
                - {type: Mesh, translation: [0, 1.15, 0], scale: [0.85, 1.3, 0.85], geometry: {ref: cone}}
                - {type: Mesh, translation: [0, 1.9, 0], scale: [0.6, 1.1, 0.6], geometry: {ref: cone}}

        - type: Mesh
          name: pond
          translation: [-2.2, 0.02, 3.3]
          scale: [1.7, 0.04, 1.2]
          states: [{type: Material, diffuse: [0.3, 0.62, 0.9, 1], emissive: [0.05, 0.12, 0.18]}]
          geometry: {type: Cylinder, segments: 9}
        - type: Mesh
          name: stream
          translation: [-2.5, 0.01, 4.8]
          scale: [0.6, 0.04, 1.3]
          states: [{type: Material, diffuse: [0.3, 0.62, 0.9, 1], emissive: [0.05, 0.12, 0.18]}]
          geometry: {ref: box}
        - type: Mesh
          name: waterfall
          translation: [-2.5, -0.05, 5.45]
          states:
            - {type: Material, id: glow, diffuse: [1, 1, 1, 1], lit: false}
            - {type: BlendState, id: blend}
            - {type: DepthState, id: ghost, write: false}
          geometry: {type: Particles}
          controllers:
            - type: ParticleController
              rate: 170
              lifetime: 2
              extent: [0.25, 0, 0]
              direction: [0, 0, 1]
              cone: 12
              speed: 0.6
              speed_spread: 0.2
              gravity: [0, -2.6, 0]
              drag: 0.6
              size: 0.14
              size_spread: 0.05
              colors: [[0.4, 0.7, 0.95, 1], [0.7, 0.88, 1, 0.7], [1, 1, 1, 0]]

        - type: Node
          name: camp
          translation: [1.9, 0, 3.3]
          states: [{ref: wood}]
          children:
            - {type: Mesh, translation: [0, 0.05, 0], states: [{ref: stone}], geometry: {type: Torus, radius: 0.5, tube_radius: 0.13, segments: 7, sides: 4}}
            - {type: Mesh, name: bench, translation: [-1.1, 0.15, -0.3], rotation: {axis: [0, 1, 0], degrees: -20}, scale: [0.3, 0.3, 1.1], geometry: {ref: box}}
            - type: Light
              name: firelight
              kind: point
              translation: [0, 0.7, 0]
              color: [1, 0.5, 0.15]
              attenuation: [0.8, 0, 0.35]
              controllers: [{type: WaveController, field: intensity, shape: noise, amplitude: 0.35, period: 0.12}]
            - type: Mesh
              name: fire
              states: [{ref: glow}, {ref: blend}, {ref: ghost}]
              geometry: {type: Particles}
              controllers:
                - type: ParticleController
                  rate: 60
                  lifetime: 1.1
                  lifetime_spread: 0.4
                  shape: disc
                  extent: [0.22, 0, 0]
                  cone: 10
                  speed: 0.8
                  gravity: [0.1, 0.7, 0]
                  spin_spread: 4
                  size: 0.3
                  sizes: [1, 0.8, 0.15]
                  colors: [[1, 0.95, 0.5, 1], [1, 0.55, 0.12, 0.9], [0.8, 0.15, 0.1, 0.5]]

    - type: Node
      name: balloon
      controllers:
        - type: PathController
          points: [[7.6, 4.3, 0], [0, 5.2, -9], [-8, 4, 0], [0, 5.4, 7]]
          closed: true
          speed: 0.9
          repeat: wrap
          follow: false
      children:
        - {type: Mesh, states: [{ref: red}], scale: [1, 1.1, 1], geometry: {type: Sphere, id: envelope, radius: 0.95, segments: 6, rings: 8}}
        - {type: Mesh, states: [{ref: linen}], scale: [1, 1.1, 1], rotation: {axis: [0, 1, 0], degrees: 30}, geometry: {ref: envelope}}
        - {type: Mesh, states: [{ref: red}], translation: [0, -1.15, 0], scale: [0.6, -0.8, 0.6], geometry: {ref: cone}}
        - {type: Mesh, states: [{ref: wood}], translation: [0, -1.65, 0], scale: [0.36, 0.3, 0.36], geometry: {ref: box}}

    - type: Node
      name: clouds
      states: [{type: Material, diffuse: [0.6, 0.52, 0.55, 1], emissive: [0.52, 0.44, 0.47]}]
      controllers: [{type: SpinController, rate: -0.02}]
      children:
        - type: Mesh
          translation: [-11, 3.5, -9]
          scale: [1.5, 0.9, 1.5]
          geometry: {ref: lump}
          children:
            - {type: Mesh, translation: [1.1, -0.25, 0.1], scale: [0.8, 0.65, 0.7], geometry: {ref: lump}}
            - {type: Mesh, translation: [-1, -0.3, 0.2], scale: [0.75, 0.55, 0.7], geometry: {ref: lump}}
        - type: Mesh
          translation: [12, -3, -8]
          scale: [1.7, 1.02, 1.7]
          geometry: {ref: lump}
          children:
            - {type: Mesh, translation: [1.1, -0.25, 0.1], scale: [0.8, 0.65, 0.7], geometry: {ref: lump}}
            - {type: Mesh, translation: [-1, -0.3, 0.2], scale: [0.75, 0.55, 0.7], geometry: {ref: lump}}
        - type: Mesh
          translation: [-9, -3.8, 2]
          scale: [1.1, 0.66, 1.1]
          geometry: {ref: lump}
          children:
            - {type: Mesh, translation: [1.1, -0.25, 0.1], scale: [0.8, 0.65, 0.7], geometry: {ref: lump}}
            - {type: Mesh, translation: [-1, -0.3, 0.2], scale: [0.75, 0.55, 0.7], geometry: {ref: lump}}
        - type: Mesh
          translation: [4, 5, -18]
          scale: [1.4, 0.84, 1.4]
          geometry: {ref: lump}
          children:
            - {type: Mesh, translation: [1.1, -0.25, 0.1], scale: [0.8, 0.65, 0.7], geometry: {ref: lump}}
            - {type: Mesh, translation: [-1, -0.3, 0.2], scale: [0.75, 0.55, 0.7], geometry: {ref: lump}}
        - type: Mesh
          translation: [13, 1, 10]
          scale: [1.2, 0.72, 1.2]
          geometry: {ref: lump}
          children:
            - {type: Mesh, translation: [1.1, -0.25, 0.1], scale: [0.8, 0.65, 0.7], geometry: {ref: lump}}
            - {type: Mesh, translation: [-1, -0.3, 0.2], scale: [0.75, 0.55, 0.7], geometry: {ref: lump}}
        - type: Mesh
          translation: [-15, 0, 13]
          scale: [1.5, 0.9, 1.5]
          geometry: {ref: lump}
          children:
            - {type: Mesh, translation: [1.1, -0.25, 0.1], scale: [0.8, 0.65, 0.7], geometry: {ref: lump}}
            - {type: Mesh, translation: [-1, -0.3, 0.2], scale: [0.75, 0.55, 0.7], geometry: {ref: lump}}

    - type: SkyBox
      name: sky
      texture:
        type: Texture
        encoded: !!binary |
          iVBORw0KGgoAAAANSUhEUgAAABAAAABgCAIAAACbs2X3AAAD10lEQVR42u2X229UVRSH99+hBHphepvpvYW2FEoR
          NRj+AjoN1SrY20ypYA2IXBVQp522czlt4UAp3qKJDxrSgE3LRW1BFLkUTExMeECjDz4YYyDq9ttrdzo8+HJ4Psnv
          YV2+tfY6Z/ZKzqjymldLq3eFKl8JVvSVVOwoKe8tLosWl0VEUVyCpADAgFXlqt0Vta+V1/SXVe8qrdpJIlTZFxSF
          KoWr2llm0H4wYFVT/0Z13d6q1XsWK2v7ydFJ1I9rOQAwYFW39tDqxgOr1uyvbdhXU7+3uu51RFoIYxMkBQAGrNas
          P9qw/khD05v16w5L8UHRAZGxCZICAANWTRtjTRvfXffUO2s3vI0am481Nh99RMdsHAAMWG3ePLLpueGnNw1veHZI
          FG9+JitcGwcAA1bRVicSdnrCTneL09WS7tyS7nhEuARJAYABq5GIm4i4yaibirrpXtfpdUd3nFwSLkFSAGDA6uy+
          yan9k+cOnv7i0OnpwxMzb03MHkGnRMYlSAoADFjNxdyr8RPXho9fT4zfSI3fdsYWxkbviDBwCZICAANWd8dHf3Sd
          nybS984k73+Q+OWjxK8fj/z2iREGLkFSAGDA6ucPE+R+/3Toj8/if50dfDg18Pe52D/njTBwCZICAANWf34efzA1
          8O/5mJ6O6ZkBPTOoZ1FcNGhcgtMxADBgtciRuxDXF4f0pWF9eSQrXIIXbLGpVKbTEvdlQn+V1F+jlChpXIJLlbNx
          5e+Dvw/+PmT3Qa50n12DotJIUWlPYai7MNQl6sYlaBcDDFhlaIMWBLsCwc5AScfKkpcRBi5BUgC2RlmaZgXBTqD8
          ou35RdvyCl9CGLgESQHYGiWT9Bi6GHpbbsGLOYH2nMALonZcgqQA5JyoYkQOld7Q7StWPr88v215/lZRGy5BU2PO
          YbYIBT0MytE0E3rrsrzWZblho7xWXKnhnO0BOUQxHA9HDwagJdCTOS1PiDCkpo0UABgwBWYeHpGhTfvcsKFXbDGi
          IDdMkBQAGPDjFHgcyfNDe36tnn84z1fD8+XzfL3NWtjVYV3mUno+recdfUWEgTsnm2TX6OKQytCCAl0d1d+MZYV7
          RcoApEZlaYteG9ffHtffnTDCwLVlmRpljrO0Ra+7+vuTWeHassWapDIjcihtLH3jlL45oW+JMHBtDQDYXEpl21sa
          7vakXhBh3MrUZA5R5lXY9gxwU+g7Z/Td94wwcAmSsofMO2pxHh6RKP1oDPrD+0YYC3IIKQCZ6jEKPI/k+aE9v1bP
          P5znq+H58nm93v73kv+95H8v+f8f/H3w9+F/9uE/0INJKD02Lk4AAAAASUVORK5CYII=
