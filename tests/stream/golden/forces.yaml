bough: 1
types:
  bough:ParticleBomb: {}
  bough:ParticleCollider: {}
  bough:TrailController: {}
root:
  type: Node
  children:
  - type: Light
    id: light
    keeps_headlight: true
  - type: Mesh
    geometry:
      type: VertexGeometry
      primitive: points
      positions: [[0, 0, 0]]
      uv2: [[1, 2]]
  - type: Mesh
    geometry:
      type: Particles
    controllers:
    - type: TrailController
      born_at: {ref: light}
      colliders:
      - type: ParticleCollider
        shape: sphere
        radius: 2
        bounce: 0.5
      bombs:
      - type: ParticleBomb
        shape: line
        strength: 3
        decay: linear
        range: 4
        end: 1
