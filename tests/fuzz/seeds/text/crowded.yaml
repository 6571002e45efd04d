# Past the limits. If it loaded, it would take more memory than the targets allow.
bough: 1
root:
  type: Node
  children:
  - {type: Mesh, geometry: {type: Particles}, controllers: [{type: ParticleController, burst: 1000000, max_count: 1000000}]}
  - {type: Mesh, geometry: {type: Particles}, controllers: [{type: ParticleController, burst: 1000000, max_count: 1000000}]}
