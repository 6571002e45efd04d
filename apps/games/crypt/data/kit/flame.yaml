# A fire and its flickering light. Carried about, it leaves a trail.
bough: 1
root:
  type: Node
  casts_shadows: false
  children:
    - type: Light
      name: firelight
      kind: point
      translation: [0, 0.25, 0]
      color: [1, 0.7, 0.42]
      intensity: 1.15
      attenuation: [1, 0, 0.13]
      range: 6.5
      controllers: [{type: WaveController, field: intensity, shape: noise, amplitude: 0.12, period: 0.12}]
    - type: Mesh
      name: fire
      geometry: {type: Particles}
      states:
        - {type: Material, lit: false}
        - {type: BlendState, destination: one}
        - {type: DepthState, write: false}
        - {type: TextureState, texture: {type: Texture, path: ../images/glow.png}}
      controllers:
        - type: TrailController
          rate: 55
          lifetime: 0.42
          lifetime_spread: 0.14
          extent: [0.04, 0.02, 0.04]
          cone: 25
          speed: 0.45
          gravity: [0, 3, 0]
          size: 0.3
          sizes: [0.8, 1, 0.6, 0.2]
          colors: [[1, 0.8, 0.35, 0.9], [1, 0.4, 0.1, 0.7], [0.6, 0.1, 0.05, 0]]
