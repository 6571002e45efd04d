# Particles with gravity, drag, and colour and size over their lives.
bough: 1
root:
  type: Node
  children:
    - {type: Mesh, geometry: {type: Torus, radius: 2, tube_radius: 0.2}}
    - type: Mesh
      geometry: {type: Particles}
      states:
        - {type: Material, lit: false}
        - {type: BlendState, destination: one}
        - {type: DepthState, write: false}
      controllers:
        - type: ParticleController
          rate: 500
          lifetime: 1.5
          lifetime_spread: 0.2
          cone: 14
          speed: 8
          speed_spread: 0.7
          gravity: [0, -9.81, 0]
          drag: 0.3
          size: 0.08
          sizes: [0.5, 1, 1.6]
          colors: [[1, 0.9, 0.5, 1], [1, 0.4, 0.2, 0.8], [0.3, 0.2, 1, 0]]
