bough: 1
types: {'bough:TrailController': {}}
root:
  type: Mesh
  geometry: {type: Particles}
  controllers: [{type: TrailController, rate: 50, lifetime: 2, gravity: [0, 3, 0]}]
