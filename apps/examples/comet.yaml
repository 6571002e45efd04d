# Particles that stay in the world, behind an emitter that circles and bobs.
bough: 1
root:
  type: Node
  children:
    - {type: Mesh, geometry: {type: Torus, radius: 3, tube_radius: 0.05}}
    - type: Node
      controllers: [{type: SpinController, axis: [0, 1, 0], rate: 2.5}]
      children:
        - type: Mesh
          translation: [2.4, 1, 0]
          geometry: {type: Particles}
          states:
            - {type: Material, lit: false}
            - {type: BlendState, destination: one}
            - {type: DepthState, write: false}
          controllers:
            - {type: WaveController, field: translation.y, amplitude: 0.6, period: 0.9}
            - type: TrailController
              rate: 300
              lifetime: 2
              cone: 180
              speed: 0.12
              size: 0.12
              sizes: [1.5, 0.8, 0.3]
              colors: [[1, 0.8, 0.4, 0.6], [1, 0.3, 0.1, 0.5], [0.3, 0.2, 1, 0]]
