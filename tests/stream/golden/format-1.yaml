bough: 1
types:
  Lamp:
    parent: Node
    version: 2
    fields:
      lumens: {kind: float, default: 800}
      height: {kind: float, default: 0}
      shade: {kind: choice, choices: [none, paper, glass], default: none}
      bulb: {kind: link, target: Object}
  Specimen:
    parent: Object
    version: 0
    fields:
      flag: {kind: bool, default: false}
      offset: {kind: int, default: -3}
      count: {kind: uint, default: 0}
      mood: {kind: choice, choices: [calm, wild, "null", Wild], default: calm}
      time: {kind: double, default: 0.1}
      limit: {kind: double, default: .nan}
      mass: {kind: float, default: 2}
      share: {kind: float, default: 0}
      size: {kind: vec2, default: [0, 0]}
      place: {kind: vec3, default: [0, 0, 0]}
      color: {kind: vec4, default: [0, 0, 0, 0]}
      turn: {kind: quat}
      frame: {kind: affine}
      label: {kind: text}
      bytes: {kind: array, element: byte, width: 2}
      grid: {kind: array, element: byte, width: 0}
      indices: {kind: array, element: uint, width: 1}
      points: {kind: array, element: float, width: 0}
      samples: {kind: array, element: double, width: 3}
      part: {kind: link, target: Object}
      friend: {kind: weak, target: Object}
      parts: {kind: list, target: Object}
      friends: {kind: weak_list, target: Object}
type: Specimen
parts:
- type: WireframeState
  name: left arm
  protect: true
  user_data:
  - type: UserData
    id: mass
    name: mass
    text: left arm
    link: {ref: mass-2}
    numbers: [[1, 1], [0, 0], [1, 1]]
- type: WaveController
  name: lift
  active: false
  start: 1.5
  end: 1.375
  phase: 1.125
  repeat: cycle
  shape: noise
  amplitude: 1.5
  offset: 2
  period: 0
  undo: [[2, 2]]
  user_data:
  - type: UserData
    id: translation
    name: translation
    link: {ref: program}
    numbers: [0, 0.25]
    bytes: !!binary AAECAAIC
    user_data:
    - {ref: mass}
  - {ref: translation}
  - {ref: mass}
- type: VertexGeometry
  name: mass
  primitive: sprites
  positions: [[0, 0.25, 0.5], [0.75, 1, 1.25], [1.5, 1.75, 2]]
  normals: [[0, 0.25, 0.5], [0.75, 1, 1.25], [1.5, 1.75, 2]]
  sprites: [[0, 0.25], [0.5, 0.75], [1, 1.25]]
  indices:
  - [0, 2, 2, 1]
  - [2, 0, 0, 1]
  - [2, 1, 1, 0]
  - [2, 2, 2, 1]
  - [0, 1, 1, 0]
  - [2, 2, 1, 0]
  morph_positions: [[0, 0.25, 0.5], [0.75, 1, 1.25], [1.5, 1.75, 2]]
  user_data:
  - {ref: mass}
- type: VertexColorState
  name: lift
  override: true
  mode: emissive
  emissive_only: true
  user_data:
  - {ref: translation}
- type: Uniform
  name: left arm
  value: [2.25, 1.125, 3.25, 0.75]
  user_data:
  - {ref: mass}
- type: Torus
  name: translation
  radius: 1.25
  tube_radius: 2
  segments: 3
  user_data:
  - {ref: mass}
- type: TextureState
  name: left arm
  protect: true
  stage: decal2
  wrap_u: clamp
  wrap_v: mirror
  min_filter: nearest
  mipmap: nearest
  offset: [4, 0.25]
  rotation: 2.375
  center: [3.5, 1.75]
  order: move_turn_scale
  user_data:
  - {ref: mass}
  - {ref: mass}
  texture:
    type: RenderTexture
    id: translation-2
    name: translation
    camera: {ref: lift}
    encoded: !!binary AA==
- type: Texture
  width: 3
  height: 1
  encoded: !!binary AAEC
  user_data:
  - {ref: mass}
- type: SwitchNode
  translation: [2.625, 3.625, 3.25]
  rotation: [0.75, 0.625, 3.625, 1]
  scale: [0.375, 1.125, 2.25]
  matrix: [[2.625, 1.625, 3, 0], [2.125, 0.25, 0.875, 3.5], [0.75, 1.75, 3.875, 0.875]]
  visible: false
  frustum_culled: false
  lights:
  - {ref: mass-3}
  - {ref: lift-2}
  index: 1
  states:
  - type: OffsetState
    override: true
    protect: true
    factor: 2
    units: 0.125
  - type: FogState
    id: translation-3
    name: translation
    override: true
    protect: true
    enabled: false
    mode: exp
    radial: true
    relative: true
  controllers:
  - type: Mixer
    id: mixer
    target: {ref: alphateststate}
    start: 3.625
    end: 0.875
    frequency: 3.75
    phase: 1.375
    repeat: cycle
    wrap_end: hold
    undo: [[1, 0], [2, 1], [1, 0], [0, 2]]
    user_data:
    - {ref: mass}
    - {ref: mass}
    - {ref: mass}
    layers:
    - type: Layer
      id: left_arm
      name: left arm
      mode: over
      weight: 1.875
      mask:
      - {ref: lift-3}
      since: 0.375
      offset: 1.875
      speed: 3.125
      fade_start: 3.375
      fade_duration: 3.125
      fade_to: 3.625
      user_data:
      - {ref: mass}
      clip: {ref: clip}
    - {ref: left_arm}
    - type: Layer
      id: layer
      weight: 3.625
      mask:
      - {ref: camera}
      since: 3
      offset: 1.375
      speed: 3.25
      fade_start: 3
      fade_duration: 3.5
      fade_from: 2.375
      fade_to: 2.625
      events_until: 3.375
      clip: {ref: clip-2}
    - {ref: left_arm}
- type: StencilState
  name: translation
  enabled: false
  compare: less_equal
  reference: 4
  mask: 2
  write_mask: 4
  on_depth_fail: invert
  on_pass: invert
- type: SpinController
  name: translation
  target: {ref: translation-4}
  active: false
  start: 3.125
  end: 4
  frequency: 2.75
  phase: 3.25
  repeat: wrap
  wrap_end: hold
  precision: float
  axis: [3.375, 0.5, 2.625]
  rate: 3.75
  undo: [[0, 0.25], [0.5, 0.75], [1, 1.25]]
- type: Sphere
  name: translation
  segments: 3
  rings: 2
  user_data:
  - {ref: mass}
- type: SpecularState
  name: lift
  enabled: false
- type: Specimen
  name: mass
  flag: true
  offset: 4
  count: 2
  time: 1.5
  limit: 0.25
  share: 1
  size: [0.875, 0.125]
  place: [1.125, 3.5, 3.625]
  turn: [3.5, 2.625, 0, 1.75]
  frame: [[0.875, 3.875, 0, 1.875], [3.25, 2, 3.625, 2.25], [1.125, 1.25, 1.375, 1.5]]
  friend: {ref: lift-4}
  friends:
  - {ref: lift-5}
  - {ref: ditherstate}
  bytes: !!binary AQEBAQ==
  indices: [2, 0]
  points: [[0, 0.25, 0.5, 0.75], [1, 1.25, 1.5, 1.75]]
  samples: [[0, 1, 2], [0, 0, 1]]
  part:
    type: MirrorNode
    name: lift
    translation: [2.875, 2, 0.875]
    rotation: [0.375, 0.375, 0.5, 2.125]
    scale: [2, 1.375, 1.75]
    matrix: [[1.25, 0.75, 0.25, 0.5], [2.625, 4, 0.5, 3], [1, 1.25, 2.25, 2]]
    lights:
    - null
    normal: [2.75, 1.625, 0.75]
    reflectance: 0.75
    user_data:
    - {ref: mass}
    states:
    - type: Program
      id: lift-6
      name: lift
      override: true
      vertex: mass
      fragment: mass
      controllers:
      - type: Mixer
        id: lift-7
        name: lift
        target: {ref: left_arm-2}
        start: 0.625
        end: 3
        phase: 3.75
        repeat: cycle
        wrap_end: hold
        undo: [[0, 0.25], [0.5, 0.75], [1, 1.25], [1.5, 1.75]]
        layers:
        - {ref: layer}
  parts:
  - type: BlendState
    name: lift
    override: true
    enabled: false
    sorted: false
    source: one_minus_dst_color
    destination: zero
    user_data:
    - {ref: mass}
    - {ref: mass}
    - {ref: mass}
    - {ref: mass}
  - type: ShadeState
    name: translation
    flat: true
- type: SkyBox
  name: lift
  translation: [0, 1.5, 2.625]
  rotation: [2.75, 2.875, 2.625, 2.75]
  scale: [4, 1.5, 2]
  matrix: [[0.375, 1.75, 0.625, 0.875], [2.875, 0.125, 4, 3.75], [0.875, 1.75, 3.5, 1.5]]
  lights:
  - {ref: lift-2}
  - {ref: mass-3}
  user_data:
  - {ref: mass}
  - {ref: mass}
  states:
  - {ref: lift-6}
  - type: CullState
    id: cullstate
    override: true
    faces: front
    flip_normals: false
  texture:
    type: RenderTexture
    name: translation
    path: mass
    height: 2
    background: [2.875, 3.5, 1.625]
    encoded: !!binary AA==
  controllers:
  - type: RollController
    name: left arm
    target: {ref: mixer}
    start: 1
    end: 3
    frequency: 2.625
    phase: 3
    wrap_end: hold
    axis: [0.25, 3.625, 0.875]
    undo: [[0, 0.25], [0.5, 0.75], [1, 1.25]]
    angle:
      type: KeyframeController
      name: mass
      start: 1
      end: 2.5
      frequency: 0.125
      phase: 1.75
      repeat: wrap
      wrap_end: hold
      precision: float
      field: translation
      interpolation: squad
      ease: out
      step_at: middle
      short_arc: false
      clamp_weights: true
      times: [0]
      values: [[0, 0.25, 0.5, 0.75]]
      incoming: [[0, 0.25, 0.5, 0.75]]
      outgoing:
      - [0, 0.25, 0.5, 0.75]
      - [1, 1.25, 1.5, 1.75]
      - [2, 2.25, 2.5, 2.75]
      - [3, 3.25, 3.5, 3.75]
      - [4, 4.25, 4.5, 4.75]
      user_data:
      - {ref: mass}
  children:
  - type: RoomGroup
    id: translation-5
    name: translation
    translation: [3.75, 0, 1]
    rotation: [2.125, 1.875, 0.625, 0.5]
    scale: [3.875, 3.625, 3.625]
    matrix: [[1.75, 2, 0.625, 1.25], [2.125, 0.625, 2.75, 3.375], [1.5, 2.625, 3.25, 2.875]]
    frustum_culled: false
    controllers:
    - type: RollController
      end: 3.5
      repeat: wrap
      undo: [[0, 0.25], [0.5, 0.75]]
      angle:
        type: KeyframeController
        id: translation-6
        name: translation
        start: 1.625
        end: 3.875
        frequency: 0.75
        repeat: wrap
        wrap_end: hold
        field: mass
        interpolation: hermite
        tangents: per_segment
        easing: bounce
        ease: in
        step_at: middle
        short_arc: false
        clamp_weights: true
        incoming: [[1, 2, 1, 2], [1, 1, 1, 0], [1, 2, 2, 0]]
        outgoing: [[1, 1, 2], [0, 0, 0], [2, 1, 1]]
        tcb: [[2, 1, 0], [0, 2, 0], [2, 2, 0]]
- type: Skin
  name: left arm
  bones:
  - {ref: lamp}
  - null
  root: {ref: lodnode}
  shape: {ref: lift-2}
  root_to_shape: [[0, 1.5, 0.25, 0.625], [1.25, 0.875, 1.5, 3.5], [0.625, 1.625, 0.75, 3.125]]
  inverse_binds:
  - [0, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 1.75, 2, 2.25, 2.5, 2.75]
  - [3, 3.25, 3.5, 3.75, 4, 4.25, 4.5, 4.75, 5, 5.25, 5.5, 5.75]
  user_data:
  - {ref: mass}
  - {ref: mass}
- type: ShadowNode
  name: translation
  translation: [0.375, 1.25, 3.625]
  rotation: [3.25, 1.375, 3.5, 3.625]
  scale: [3.5, 1.75, 3.125]
  matrix: [[2.625, 1.625, 4, 0.875], [3.375, 2, 1.5, 0.375], [3.125, 1.875, 2.75, 2.75]]
  visible: false
  frustum_culled: false
  lights:
  - {ref: lift-2}
  normal: [1.75, 1.25, 0.5]
  color: [2.5, 3.125, 1.25, 3.625]
  light: {ref: lift-2}
  casters:
  - {ref: lamp}
  user_data:
  - {ref: mass}
  states:
  - type: Material
    id: left_arm-2
    name: left arm
    diffuse: [3.375, 2.75, 1.125, 2.25]
    shininess: 1.125
    opacity: 0.75
  - type: CullState
    id: cullstate-2
    override: true
    flip_normals: false
    user_data:
    - {ref: mass}
    - {ref: mass}
    controllers:
    - type: Clip
      id: clip
      target: {ref: billboardnode}
      active: false
      start: 1.125
      end: 3.625
      phase: 2.25
      precision: float
      user_data:
      - {ref: mass}
      events:
      - type: ClipEvent
        name: lift
        time: 0.5
      tracks:
      - type: ParticleController
        id: mass-4
        name: mass
        active: false
        start: 3.375
        end: 1.375
        frequency: 4
        phase: 2
        wrap_end: hold
        rate: 1.875
        emit_end: 0.875
        max_count: 0
        seed: 2
        lifetime: 1.125
        lifetime_spread: 1.875
        shape: disc
        center: [2.375, 3.75, 2.5]
        direction: [3.375, 0.375, 3.625]
        cone: 2.5
        gravity: [1.125, 2.625, 3.875]
        drag: 0.25
        spin: 0.25
        spin_spread: 1.625
        size: 2.875
        size_spread: 1.125
        colors:
        - [0, 1, 2, 2]
        - [2, 2, 0, 2]
        - [1, 0, 2, 0]
        - [0, 0, 0, 2]
        sizes: [0]
- type: ShadeState
  name: mass
  override: true
  protect: true
- type: Scene
  name: lift
  up: x
  user_data:
  - {ref: mass}
  root:
    type: LodNode
    id: lift-4
    name: lift
    translation: [2.375, 1.375, 1.25]
    rotation: [2.5, 1.875, 3.875, 0]
    scale: [0.25, 1.125, 2.125]
    visible: false
    frustum_culled: false
    lights:
    - {ref: mass-3}
    units: node
    match: last
    center: [2.875, 2.625, 3.75]
    ranges: [[0, 0.25], [0.5, 0.75], [1, 1.25], [1.5, 1.75]]
    states:
    - {ref: cullstate}
    - type: BlendState
      id: left_arm-3
      name: left arm
      override: true
      protect: true
      enabled: false
      sorted: false
      source: one_minus_src_alpha
    - {ref: left_arm-3}
    - {ref: translation-3}
  clips:
  - {ref: lift-7}
- type: RoomGroup
  name: lift
  translation: [1.5, 1.625, 2.625]
  rotation: [2.625, 3, 0.125, 1.375]
  scale: [3, 0.125, 0.125]
  matrix: [[1.375, 0.875, 3.25, 0.5], [1.125, 1, 3.5, 3.125], [2.5, 2.5, 1.25, 0.25]]
  frustum_culled: false
  lights:
  - {ref: lift-2}
  states:
  - {ref: translation-3}
  - type: StencilState
    id: left_arm-4
    name: left arm
    protect: true
    enabled: false
    compare: not_equal
    reference: 3
    mask: 1
    write_mask: 3
    on_depth_fail: increment
    on_pass: replace
- type: Room
  id: left_arm-5
  name: left arm
  translation: [0.625, 0.875, 3.75]
  rotation: [3.875, 3.25, 0.25, 3.75]
  scale: [0, 3.375, 3.625]
  visible: false
  frustum_culled: false
  lights:
  - null
  size: [1.625, 0.375, 0.75]
  planes: [[2, 2, 0, 2]]
  user_data:
  - {ref: mass}
  states:
  - type: Material
    name: lift
    override: true
    protect: true
    diffuse: [2.125, 2.75, 1.375, 0.375]
    ambient: [3.75, 1.125, 2.25]
    specular: [0.125, 3.375, 3]
    emissive: [0.125, 1.25, 2.25]
    shininess: 1.625
    opacity: 3.5
    tint_ambient: false
    user_data:
    - {ref: mass}
- type: Program
  id: program
- type: Portal
  name: translation
  translation: [3.875, 3.125, 0.625]
  rotation: [1.75, 0.25, 1, 0.375]
  frustum_culled: false
  lights:
  - {ref: mass-3}
  - {ref: lift-2}
  to: {ref: lift-8}
  open: false
  points:
  - [0, 0, 1]
  - [0, 0, 2]
  - [0, 1, 2]
  - [2, 2, 1]
  - [1, 1, 0]
  user_data:
  - {ref: mass}
  - {ref: mass}
- type: Plane
  name: mass
  user_data:
  - {ref: mass}
- type: PathController
  id: lift-5
  name: lift
  active: false
  start: 3.75
  end: 2.75
  frequency: 0.5
  phase: 4
  precision: float
  speed: 2.5
  follow: false
  forward: [1.625, 0.875, 1.5]
  path_up: [1.375, 3.75, 1.125]
  banking: 3.75
  max_bank: 2.125
  points: [[0, 0.25, 0.5], [0.75, 1, 1.25], [1.5, 1.75, 2], [2.25, 2.5, 2.75]]
  user_data:
  - {ref: mass}
  - {ref: mass}
  - {ref: mass}
  progress: {ref: translation-6}
- type: Particles
  name: lift
  user_data:
  - {ref: mass}
  - {ref: mass}
  - {ref: mass}
- type: ParticleController
  name: mass
  start: 2.25
  end: 2.875
  frequency: 0.125
  phase: 3.625
  wrap_end: hold
  precision: float
  emit_end: 0.5
  max_count: 1
  seed: 2
  lifetime: 1.375
  shape: sphere
  center: [0.875, 1.875, 1.625]
  direction: [1.5, 1, 0.875]
  cone: 2.875
  speed: 2
  gravity: [0, 0.5, 3]
  drag: 2
  spin: 0.875
  spin_spread: 1.625
  size: 2.875
  size_spread: 4
  sizes: [1, 2]
  user_data:
  - {ref: mass}
  - {ref: mass}
- type: OrderState
  name: left arm
  override: true
  protect: true
  layer: 3
  user_data:
  - {ref: mass}
  - {ref: mass}
- type: OffsetState
  name: translation
  protect: true
  user_data:
  - {ref: mass}
  - {ref: mass}
  - {ref: mass}
  - {ref: mass}
- type: Node
  name: translation
  translation: [2.5, 1.125, 2.75]
  rotation: [1.5, 3.75, 1.5, 3.125]
  matrix: [[1.25, 0.625, 2.375, 0.25], [0.625, 4, 0.25, 0], [1.125, 0.25, 1.375, 0.875]]
  lights:
  - {ref: lift-2}
  user_data:
  - {ref: mass}
  - {ref: mass}
- type: Mesh
  name: mass
  translation: [1.25, 3.875, 3.625]
  rotation: [1.25, 2, 1.875, 2.25]
  matrix: [[0, 0.25, 0.25, 1.625], [2.5, 1, 0.5, 4], [1.5, 2, 3.125, 0.625]]
  visible: false
  lights:
  - {ref: lift-2}
  morph_weights: [1, 0, 0]
  states:
  - {ref: lift-6}
  - type: DitherState
    id: mass-5
    name: mass
    override: true
    enabled: false
  - {ref: left_arm-4}
  geometry:
    type: Particles
    name: mass
    controllers:
    - type: IkController
      name: mass
      target: {ref: cullstate}
      active: false
      start: 1.375
      frequency: 1.375
      phase: 2.125
      repeat: cycle
      wrap_end: hold
      precision: float
      tolerance: 1.125
      root_first: true
      undo: [[0, 0.25], [0.5, 0.75], [1, 1.25], [1.5, 1.75], [2, 2.25]]
  skin:
    type: Skin
    id: lift-9
    name: lift
    bones:
    - null
    - {ref: lamp}
    - {ref: left_arm-6}
    - {ref: left_arm-7}
    root: {ref: lamp}
    shape: {ref: camera}
    root_to_shape: [[3.375, 0.125, 3.375, 2.375], [2.25, 1.625, 0.375, 1.125], [3.875, 3.375,
        2.125, 4]]
    inverse_binds:
    - [0, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 1.75, 2, 2.25, 2.5, 2.75]
    - [3, 3.25, 3.5, 3.75, 4, 4.25, 4.5, 4.75, 5, 5.25, 5.5, 5.75]
    - [6, 6.25, 6.5, 6.75, 7, 7.25, 7.5, 7.75, 8, 8.25, 8.5, 8.75]
    - [9, 9.25, 9.5, 9.75, 10, 10.25, 10.5, 10.75, 11, 11.25, 11.5, 11.75]
  children:
  - type: ShadowNode
    name: translation
    rotation: [0.375, 0, 0.25, 2.875]
    scale: [0.125, 3.625, 0.125]
    matrix: [[1, 4, 2.125, 2.5], [2, 3.125, 2.125, 1.875], [3, 1.875, 2, 0.25]]
    frustum_culled: false
    lights:
    - {ref: mass-3}
    - {ref: mass-3}
    normal: [2.375, 3, 2.625]
    color: [0.375, 0.875, 3, 3.5]
    light: {ref: mass-3}
    casters:
    - {ref: billboardnode}
    - {ref: lift-2}
    states:
    - {ref: cullstate}
    children:
    - type: Portal
      name: left arm
      translation: [2.75, 4, 1.625]
      rotation: [0.75, 3, 2.625, 3.875]
      scale: [1.75, 1.25, 2.875]
      frustum_culled: false
      lights:
      - {ref: mass-3}
      to: {ref: left_arm-5}
      points: [[0, 0.25, 0.5], [0.75, 1, 1.25], [1.5, 1.75, 2]]
      states:
      - {ref: left_arm-2}
      - {ref: cullstate}
      - type: DepthState
        id: mass-2
        name: mass
        override: true
        test: false
        write: false
        compare: equal
    - type: Mesh
      id: left_arm-7
      name: left arm
      translation: [1, 0.5, 2]
      rotation: [1.25, 2, 2.375, 3.625]
      scale: [3.125, 1.125, 2.625]
      matrix: [[0.125, 2.375, 4, 2.875], [1.875, 2.75, 1.625, 2], [1.875, 2.625, 3.125, 2.5]]
      lights:
      - {ref: mass-3}
      - {ref: mass-3}
      - null
      - {ref: mass-3}
      morph_weights: [0, 0.25, 0.5, 0.75]
      states:
      - {ref: left_arm-2}
      - {ref: left_arm-2}
      geometry:
        type: Box
        id: mass-6
        name: mass
        size: [2.75, 1.5, 1.5]
- type: LookAtController
  name: translation
  active: false
  start: 0.25
  end: 0.375
  frequency: 3.375
  phase: 3
  repeat: wrap
  precision: float
  at: {ref: translation-4}
  forward: [3.75, 0.125, 2.75]
  up: [1.25, 0.875, 1]
  world_up: [1.625, 3.375, 2.625]
  undo: [[0, 0.25]]
  user_data:
  - {ref: mass}
- type: LodNode
  id: lodnode
  translation: [1.375, 3.125, 2.25]
  rotation: [1.25, 0.375, 3.625, 1]
  scale: [3.75, 3.875, 2.5]
  matrix: [[0.875, 0.25, 3.875, 3.25], [1.25, 3, 0.625, 2.75], [2.875, 0.5, 2.875, 1.75]]
  visible: false
  frustum_culled: false
  lights:
  - {ref: mass-3}
  measure: plane
  squared: true
  units: node
  center: [3.875, 3.75, 3.875]
  ranges: [[0, 0]]
  user_data:
  - {ref: mass}
  states:
  - type: AlphaTestState
    id: alphateststate
    override: true
    compare: less_equal
- type: Light
  id: lift-2
  name: lift
  rotation: [3.875, 3.25, 3.375, 0]
  scale: [4, 0.5, 0.5]
  matrix: [[2.75, 1.375, 1.5, 0.875], [1.75, 1.5, 2.75, 0.5], [2.875, 1.875, 0.875, 1]]
  frustum_culled: false
  lights:
  - {ref: mass-3}
  - {ref: mass-3}
  kind: spot
  scope: listed
  color: [0.75, 2.625, 1.125]
  ambient: [3.25, 0.75, 3.125]
  specular: [4, 0, 0.5]
  direction: [2.75, 0, 2.5]
  attenuation: [3, 0.625, 1.875]
  spot_exponent: 0.75
  user_data:
  - {ref: mass}
  - {ref: mass}
  - {ref: mass}
  states:
  - type: TextureState
    override: true
    stage: sphere
    uv_set: 1
    wrap_v: clamp
    filter: nearest
    min_filter: nearest
    mipmap: nearest
    offset: [0.875, 3.75]
    scale: [3.375, 3.75]
    rotation: 3.625
    center: [1, 2.125]
    texture: {ref: translation-2}
  - {ref: cullstate-2}
  controllers:
  - type: EulerController
    name: left arm
    target: {ref: mass-3}
    start: 2.625
    end: 2.125
    frequency: 0.125
    phase: 3.875
    repeat: wrap
    wrap_end: hold
    precision: float
    order: xzy
    user_data:
    - {ref: mass}
    - {ref: mass}
    - {ref: mass}
    x: {ref: translation-6}
    "y": {ref: translation-6}
    z: {ref: translation-6}
  children:
  - type: SkyBox
    id: lift-3
    name: lift
    translation: [1.5, 0.25, 2.25]
    scale: [2.25, 2.875, 0.875]
    matrix: [[2, 0.375, 0.875, 3.25], [0.375, 1.25, 1.5, 3.375], [0.5, 0.25, 1.625, 4]]
    frustum_culled: false
    lights:
    - {ref: mass-3}
    states:
    - {ref: left_arm-2}
    texture: {ref: translation-2}
    controllers:
    - type: FlipController
      id: translation-7
      name: translation
      target: {ref: left_arm-7}
      start: 1.25
      end: 1.75
      frequency: 2.875
      phase: 4
      repeat: wrap
      wrap_end: hold
      precision: float
      interval: 1.125
    - type: LookAtController
      name: lift
      target: {ref: mass-7}
      start: 3.375
      end: 1.125
      frequency: 0.75
      phase: 0.25
      repeat: cycle
      at: {ref: lamp}
      point: [1.375, 1.25, 1.125]
      forward: [0.75, 3.5, 3]
      up: [2.75, 2.875, 2.875]
      world_up: [3.75, 3.625, 0.75]
  - type: Lamp
    name: left arm
    translation: [2.75, 0.25, 2.125]
    rotation: [3.875, 3.75, 2.5, 3.75]
    scale: [2.625, 3.375, 3.125]
    matrix: [[0.25, 0.125, 3.875, 3.75], [0.875, 1.75, 0.75, 1], [3.5, 1.625, 2.125, 4]]
    lights:
    - null
    lumens: 0.625
    height: 1.125
    shade: glass
    user_data:
    - {ref: mass}
    states:
    - {ref: alphateststate}
    bulb:
      type: DepthState
      id: lift-10
      name: lift
      test: false
      compare: less
      user_data:
      - {ref: mass}
    children:
    - type: MirrorNode
      id: left_arm-6
      name: left arm
      translation: [0.875, 0.375, 3.75]
      scale: [2.625, 3.125, 2.75]
      matrix: [[0.625, 2.875, 2.375, 1.25], [3.125, 3.25, 3, 3.25], [0.375, 1.625, 3.125, 0.875]]
      visible: false
      lights:
      - {ref: mass-3}
      normal: [3.75, 1.375, 2.25]
      reflectance: 1.875
      states:
      - {ref: left_arm-2}
    - type: Camera
      id: lift
      name: lift
      translation: [1, 1.875, 0.625]
      rotation: [2.5, 3.625, 3.25, 1.875]
      scale: [0.75, 1.125, 1.125]
      matrix: [[0.25, 1.75, 0.5, 0.375], [2.625, 3.375, 3.375, 2.875], [1.625, 3.25, 3.375,
          0]]
      frustum_culled: false
      lights:
      - {ref: lift-2}
      - {ref: lift-2}
      height: 3.125
      aspect: 3.875
      near: 2.125
      far: 3.375
      user_data:
      - {ref: mass}
      - {ref: mass}
      - {ref: mass}
      states:
      - {ref: lift-6}
      controllers:
      - type: SpinController
        id: lift-11
        name: lift
        target: {ref: translation-5}
        active: false
        start: 2.25
        end: 1.625
        frequency: 3.875
        phase: 1.5
        repeat: cycle
        precision: float
        axis: [3.125, 2, 2.125]
        rate: 2
        undo: [[0, 0.25], [0.5, 0.75], [1, 1.25]]
      children:
      - type: BillboardNode
        id: translation-4
        name: translation
        scale: [0, 0.75, 1.75]
        matrix: [[1.375, 3.375, 1.875, 0.375], [0.5, 2.25, 1.125, 3.125], [2, 2.5, 2, 1.5]]
        visible: false
        lights:
        - {ref: mass-3}
        - {ref: mass-3}
        - {ref: mass-3}
        rigid: false
        front: [1.875, 3.625, 4]
        axis: [0.75, 3.25, 1.75]
        user_data:
        - {ref: mass}
        - {ref: mass}
        states:
        - type: SpecularState
          id: left_arm-8
          name: left arm
          protect: true
          enabled: false
        - {ref: cullstate}
        - {ref: translation-3}
        children:
        - type: Room
          id: lift-8
          name: lift
          translation: [4, 3, 3.125]
          rotation: [0.25, 1.75, 0.625, 1.25]
          scale: [0.25, 1.125, 0]
          matrix: [[2.875, 1.625, 1.375, 2.5], [3.25, 3.75, 2.75, 1.875], [0, 0.5, 4, 4]]
          frustum_culled: false
          lights:
          - {ref: mass-3}
          - {ref: mass-3}
          planes: [[1, 1, 2, 2], [0, 0, 2, 0]]
          states:
          - {ref: lift-6}
          - {ref: translation-3}
- type: IkJoint
  name: mass
  node: {ref: translation-4}
  user_data:
  - {ref: mass}
- type: IkGoal
  name: left arm
  effector: {ref: billboardnode}
  at: {ref: lift-8}
  point: [2.75, 0, 2.375]
  weight: 3.75
- type: IkController
  name: translation
  target: {ref: lift-8}
  end: 1.625
  frequency: 1.625
  phase: 1.875
  repeat: cycle
  wrap_end: hold
  tolerance: 3.75
  undo: [[0, 0.25], [0.5, 0.75], [1, 1.25]]
  user_data:
  - {ref: mass}
  - {ref: mass}
  joints:
  - type: IkJoint
    name: mass
    node: {ref: billboardnode}
    min: [1.375, 2.5, 0.25]
    max: [1.5, 1.5, 2.5]
  goals:
  - type: IkGoal
    id: translation-8
    name: translation
    effector: {ref: billboardnode}
    at: {ref: billboardnode}
    point: [0.25, 3.75, 3.375]
    weight: 2.25
  - {ref: translation-8}
  - {ref: translation-8}
- type: FogState
  name: left arm
  override: true
  mode: exp2
  start: 3
  end: 1.875
  density: 2.25
- type: FlipController
  active: false
  start: 0.625
  end: 0.625
  frequency: 3.75
  phase: 1.625
  wrap_end: hold
  precision: float
  user_data:
  - {ref: mass}
  - {ref: mass}
  - {ref: mass}
  textures:
  - {ref: translation-2}
  - {ref: translation-2}
  - {ref: translation-2}
  frames: {ref: translation-6}
- type: DitherState
  id: ditherstate
  override: true
  protect: true
  enabled: false
  user_data:
  - {ref: mass}
- {ref: lift-10}
- type: Cylinder
  height: 2.5
  taper: 1
  segments: 3
  user_data:
  - {ref: mass}
  - {ref: mass}
- {ref: cullstate-2}
- type: Collapses
  name: translation
  order: [0, 1, 2]
  user_data:
  - {ref: mass}
  - {ref: mass}
  - {ref: mass}
- type: ClodMesh
  name: mass
  translation: [3.5, 0.625, 1.75]
  scale: [1.75, 1.125, 0.125]
  matrix: [[1.875, 2.5, 1.875, 4], [3.25, 2.125, 0.5, 3.75], [1.75, 3.875, 3.625, 2.25]]
  frustum_culled: false
  lights:
  - {ref: mass-3}
  step: 1
  morph_weights: [0, 0.25, 0.5, 0.75]
  user_data:
  - {ref: mass}
  - {ref: mass}
  - {ref: mass}
  states:
  - type: WireframeState
    name: mass
    override: true
  - {ref: left_arm-2}
  - {ref: left_arm-8}
  skin: {ref: lift-9}
  collapses:
    type: Collapses
    name: translation
    order: [0, 1, 2]
- type: ClipEvent
  name: left arm
  time: 3.75
  user_data:
  - {ref: mass}
- type: BspNode
  name: left arm
  translation: [3.5, 1.25, 3.75]
  rotation: [1.375, 2.5, 3.125, 3.625]
  scale: [2.375, 1.75, 0.5]
  matrix: [[0.625, 2.5, 3.375, 2.25], [0.375, 3.75, 2.5, 1.375], [3, 2.875, 3.25, 1.125]]
  visible: false
  lights:
  - {ref: mass-3}
  - {ref: mass-3}
  normal: [2.625, 1, 0.75]
  offset: 2.75
  user_data:
  - {ref: mass}
  - {ref: mass}
  states:
  - type: VertexColorState
    name: mass
    protect: true
    mode: emissive
    emissive_only: true
    user_data:
    - {ref: mass}
- type: Box
  name: left arm
  size: [3.625, 3.375, 2.625]
  user_data:
  - {ref: mass}
  - {ref: mass}
  - {ref: mass}
- type: AlphaTestState
  name: left arm
  protect: true
  enabled: false
  compare: equal
  threshold: 1.75
  user_data:
  - {ref: mass}
  - {ref: mass}
- type: WaveController
  name: mass
  end: 0.875
  frequency: 2.875
  phase: 1.25
  wrap_end: hold
  precision: float
  field: lift
  amplitude: 1.25
  offset: 2
  period: 2.375
  undo: [[0, 0.25], [0.5, 0.75], [1, 1.25], [1.5, 1.75], [2, 2.25], [2.5, 2.75]]
  user_data:
  - {ref: mass}
- type: VertexGeometry
  name: left arm
  positions: [[0, 0.25, 0.5], [0.75, 1, 1.25], [1.5, 1.75, 2]]
  normals: [[0, 0.25, 0.5], [0.75, 1, 1.25], [1.5, 1.75, 2]]
  colors: [[0, 1, 1, 1], [1, 2, 0, 2], [2, 1, 0, 1]]
  uv0: [[0, 0.25], [0.5, 0.75], [1, 1.25]]
  uv1: [[1, 2], [1, 1], [1, 1]]
  indices: [[1, 0, 1], [1, 1, 2], [0, 2, 0]]
  morph_positions: [[0, 0.25, 0.5], [0.75, 1, 1.25], [1.5, 1.75, 2]]
  morph_normals: [[0, 1, 0], [1, 0, 2], [1, 1, 1]]
  user_data:
  - {ref: mass}
- type: Uniform
  name: lift
  value: [2.875, 2.75, 0.125, 2.5]
- type: Torus
  radius: 3.25
  tube_radius: 2.75
  segments: 3
- type: Texture
  name: lift
  path: translation
  width: 1
  height: 1
  encoded: !!binary Ag==
- type: SwitchNode
  name: mass
  translation: [0.375, 1, 1.375]
  rotation: [3.875, 3.125, 1.25, 3.875]
  frustum_culled: false
  lights:
  - {ref: mass-3}
  index: 1
  states:
  - {ref: left_arm-2}
- {ref: lift-11}
- type: Sphere
  name: lift
  radius: 1.875
  rings: 2
- type: Specimen
  name: mass
  flag: true
  offset: 3
  mood: Wild
  time: 0.375
  limit: 3.5
  size: [3.75, 0.25]
  place: [1.125, 3.75, 3.625]
  color: [3.75, 0.25, 3, 2]
  turn: [1.125, 3.5, 2.125, 1.625]
  frame: [[0.875, 2.125, 1.125, 1], [1.625, 0.75, 3.25, 0.75], [3.625, 0.125, 0.875, 4]]
  label: translation
  friend: {ref: translation-5}
  friends:
  - null
  indices: [0, 1, 2]
  points: [[0, 2, 1], [0, 0, 1]]
  samples: [[0, 0.25, 0.5], [0.75, 1, 1.25]]
  part: {ref: mass-7}
  parts:
  - {ref: lift-9}
  - {ref: billboardnode}
- type: Scene
  name: translation
  up: z
  root: {ref: lift-4}
  clips:
  - {ref: translation-9}
- {ref: translation-2}
- type: Plane
  name: mass
  size: [3.125, 0.375]
- type: PathController
  name: mass
  target: {ref: lift-4}
  end: 3.875
  phase: 1.375
  wrap_end: hold
  speed: 1.375
  forward: [2.5, 2.875, 1.25]
  up: [0.125, 3.875, 2.5]
  path_up: [3.875, 1.25, 2.375]
  banking: 1
  max_bank: 1.875
  points: [[2, 2, 1], [2, 2, 2]]
  progress: {ref: translation-6}
- {ref: mass-4}
- type: OrderState
  name: translation
  protect: true
  layer: 2
- type: Node
  name: left arm
  translation: [0.375, 2.5, 3.25]
  rotation: [1.875, 0.625, 2.375, 2.25]
  scale: [0.625, 1.375, 2]
  matrix: [[0, 2.875, 3.125, 3.25], [2.125, 0.5, 4, 1.375], [0.875, 0.5, 2.625, 2]]
  frustum_culled: false
  lights:
  - {ref: mass-3}
  states:
  - {ref: cullstate}
- type: Light
  id: mass-3
  name: mass
  rotation: [2.375, 2.75, 1.25, 0.5]
  scale: [0.625, 3.75, 2.625]
  matrix: [[3.875, 2.375, 3, 3], [1.75, 3.75, 3.625, 0.875], [2.5, 2.625, 0.75, 2]]
  lights:
  - null
  kind: point
  scope: listed
  color: [2.5, 1, 0.125]
  ambient: [0.125, 3.75, 0.125]
  specular: [0.5, 0, 1.125]
  intensity: 0.625
  spot_angle: 2.125
  spot_exponent: 3.625
  states:
  - {ref: cullstate}
  - {ref: mass-2}
  controllers:
  - type: EulerController
    id: translation-9
    name: translation
    start: 3.75
    end: 1.5
    frequency: 1.5
    phase: 0.75
    repeat: cycle
  children:
  - type: ClodMesh
    name: lift
    translation: [3.125, 3.125, 1.375]
    scale: [0.25, 1.375, 0.875]
    visible: false
    lights:
    - null
    - null
    - null
    step: 2
    morph_weights: [1, 0, 1, 1]
    states:
    - {ref: left_arm-3}
    geometry: {ref: mass-6}
    controllers:
    - type: Clip
      id: clip-2
      target: {ref: camera}
      start: 0.75
      end: 2.25
      frequency: 2.125
    children:
    - type: Camera
      id: camera
      translation: [3.625, 0.875, 3.75]
      rotation: [1, 1.375, 1.125, 0.625]
      scale: [2, 0.125, 1]
      matrix: [[3, 3.75, 3.25, 3.25], [1.875, 2.5, 1.5, 1.875], [3.5, 1.75, 2.125, 1.75]]
      frustum_culled: false
      lights:
      - null
      - {ref: mass-3}
      projection: orthographic
      fov: 3.75
      height: 3.625
      aspect: 1.375
      near: 0.375
      far: 1.25
      forward: [2.5, 1, 3.375]
      up: [1.125, 2.125, 2]
      states:
      - {ref: alphateststate}
      - {ref: alphateststate}
      - {ref: alphateststate}
      children:
      - type: BspNode
        id: mass-7
        name: mass
        translation: [3.625, 1.5, 1]
        scale: [1.125, 3.5, 1.625]
        matrix: [[0.875, 1.75, 0.25, 3.5], [3.125, 2.875, 4, 3.875], [2, 1.625, 3.75, 3.625]]
        lights:
        - null
        normal: [2.375, 1.75, 1]
        states:
        - {ref: left_arm-3}
        children:
        - type: BillboardNode
          id: billboardnode
          translation: [0.75, 3.5, 3]
          rotation: [2.375, 0.875, 1, 1.625]
          scale: [1.125, 1.25, 0.875]
          matrix: [[2.125, 3.75, 2.5, 3.75], [3.125, 4, 1.625, 1.125], [2.75, 2, 3.75, 3.875]]
          visible: false
          lights:
          - null
          - null
          mode: axis
          rigid: false
          front: [4, 2.5, 3.625]
          axis: [3.125, 1.625, 1.625]
          states:
          - {ref: alphateststate}
  - type: Lamp
    id: lamp
    translation: [1.875, 0, 0.125]
    rotation: [0.125, 4, 2.875, 0.875]
    scale: [2.25, 1.125, 2.625]
    matrix: [[1.375, 2, 3.375, 0.75], [3.75, 1.75, 0.125, 3.25], [0.75, 1.625, 0.125, 1.5]]
    frustum_culled: false
    lights:
    - null
    lumens: 0.375
    height: 2.625
    shade: glass
    states:
    - {ref: alphateststate}
    - {ref: alphateststate}
    bulb: {ref: mass-5}
- {ref: translation-7}
- type: Cylinder
  name: lift
  height: 3.625
  taper: 1.375
  segments: 3
- {ref: mass-6}
- {ref: left_arm-3}
- {ref: billboardnode}
