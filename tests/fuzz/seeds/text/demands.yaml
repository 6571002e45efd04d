bough: 1
root:
  type: Node
  children:
  - {type: Camera, id: eye}
  - type: ClodMesh
    step: 9
    geometry: {type: Sphere, id: ball, segments: 12, rings: 12}
    states: [{type: TextureState, texture: {type: RenderTexture, width: 64, camera: {ref: eye}}}]
  - {type: ClodMesh, geometry: {ref: ball}}
  - type: Mesh
    geometry: {type: Particles}
    controllers:
    - {type: ParticleController, id: jet, rate: 900, burst: 10, max_count: 900000, lifetime: 1}
    - {type: KeyframeController, field: morph_weights.600, times: [0, 1], values: [0, 1]}
clips:
- {type: Clip, tracks: [{type: KeyframeController, target: {ref: jet}, field: size, times: [0, 1], values: [1, 90000]}]}
