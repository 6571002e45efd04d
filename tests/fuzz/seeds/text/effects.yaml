bough: 1
root:
  type: BspNode
  lights: [{ref: sun}]
  children:
    - type: SwitchNode
      children:
        - type: Mesh
          id: smoke
          states: [{type: BlendState}]
          geometry: {type: Particles, controllers: [{type: ParticleController, rate: 5, max_count: 8}]}
    - type: MirrorNode
      children: [{type: Mesh, geometry: {type: Plane}}, {type: Light, id: sun}, {type: Light, kind: point, shadows: true}, {type: Decal, carried: true}, {type: Camera, id: eye}]
    - type: RoomGroup
      children:
        - {type: Room, id: hall, size: [20, 20, 20], children: [{type: Portal, to: {ref: den}, points: [0, 0, 0, 1, 0, 0, 0, 1, 0]}]}
        - type: Room
          id: den
          children:
            - {type: ShadowNode, light: {ref: sun}, casters: [{ref: smoke}]}
            - type: BillboardNode
              controllers: [{type: PathController, points: [0, 0, 0, 1, 1, 1]}, {type: LookAtController, at: {ref: eye}}]
              states: [{type: TextureState, texture: {type: RenderTexture, width: 4, height: 4, camera: {ref: eye}}}]
