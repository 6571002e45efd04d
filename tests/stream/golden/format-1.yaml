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
  override: true
  protect: true
- type: WaveController
  name: translation
  start: 0.75
  end: 2.125
  frequency: 2.375
  repeat: wrap
  wrap_end: hold
  precision: float
  field: lift
  shape: square
  amplitude: 1.5
  offset: 3.375
  seed: 1
  undo: [[0, 0.25], [0.5, 0.75], [1, 1.25], [1.5, 1.75]]
  user_data:
  - type: UserData
    id: mass
    name: mass
    text: translation
    numbers: [0, 0, 2]
    bytes: !!binary AQAA
- type: VertexGeometry
  name: lift
  primitive: sprites
  positions: [[0, 0, 1]]
  normals: [[0, 1, 1]]
  colors: [[0, 1, 1, 1]]
  uv0: [[1, 2]]
  indices: [0]
- type: VertexColorState
  name: mass
  override: true
  mode: emissive
  emissive_only: true
  user_data:
  - {ref: mass}
- type: UserData
  name: lift
  text: left arm
  link: {ref: left_arm}
  numbers: [[0, 0.25], [0.5, 0.75], [1, 1.25], [1.5, 1.75]]
  bytes: !!binary AAEC
- type: Uniform
  name: mass
  value: [2.875, 0.75, 1.25, 2.75]
  user_data:
  - {ref: mass}
  - {ref: mass}
- type: Torus
  name: translation
  radius: 0.25
  tube_radius: 0
  segments: 4
  sides: 3
  user_data:
  - {ref: mass}
- type: TextureState
  name: mass
  protect: true
  stage: gloss
  tint: [1.375, 1.625, 3.5]
  uv_set: 1
  wrap_v: mirror
  filter: nearest
  min_filter: nearest
  mipmap: nearest
  offset: [3.5, 3.5]
  scale: [0.375, 1.875]
  rotation: 3.375
  order: scale_move_turn
  user_data:
  - {ref: mass}
  - {ref: mass}
  - {ref: mass}
  texture:
    type: RenderTexture
    id: mass-2
    name: mass
    path: mass
    camera: {ref: camera}
    background: [3.625, 0.5, 0.25]
    encoded: !!binary AgA=
- type: Texture
  name: lift
  height: 2
  encoded: !!binary AAE=
  user_data:
  - {ref: mass}
- type: SwitchNode
  name: mass
  translation: [2.25, 1.25, 3.25]
  rotation: [2.375, 0.5, 0.75, 2.125]
  matrix: [[2.875, 2, 1.625, 3], [3.5, 3.125, 0.625, 4], [3.75, 0.375, 1.875, 1.625]]
  frustum_culled: false
  lights:
  - {ref: left_arm-2}
  user_data:
  - {ref: mass}
  states:
  - type: Program
    id: program
    override: true
    protect: true
    vertex: translation
    fragment: lift
  controllers:
  - type: SpinController
    name: mass
    target: {ref: sphere}
    active: false
    end: 3.5
    frequency: 1.625
    phase: 1.125
    axis: [4, 3.125, 0.375]
    rate: 0.5
    undo: [[0, 0.25], [0.5, 0.75], [1, 1.25]]
    user_data:
    - {ref: mass}
  children:
  - type: Portal
    name: mass
    rotation: [1.625, 1.875, 3.875, 3.25]
    scale: [3, 1, 3.125]
    visible: false
    frustum_culled: false
    lights:
    - {ref: left_arm-3}
    to: {ref: room}
    open: false
    user_data:
    - {ref: mass}
    states:
    - type: BlendState
      id: left_arm-4
      name: left arm
      override: true
      protect: true
      enabled: false
      sorted: false
      source: one_minus_src_alpha
    controllers:
    - type: LookAtController
      name: translation
      target: {ref: blendstate}
      start: 1.5
      end: 1
      frequency: 2.25
      phase: 3.75
      repeat: cycle
      at: {ref: translation}
      forward: [3.5, 2, 4]
      up: [1, 1.125, 1.625]
      world_up: [3.25, 1, 4]
      user_data:
      - {ref: mass}
      - {ref: mass}
      - {ref: mass}
- type: StencilState
  name: left arm
  compare: not_equal
  reference: 4
  mask: 3
  write_mask: 2
  on_fail: increment
  on_pass: replace
  user_data:
  - {ref: mass}
  - {ref: mass}
  - {ref: mass}
- type: Sphere
  name: mass
  radius: 3.75
  segments: 3
  rings: 3
  user_data:
  - {ref: mass}
  controllers:
  - type: Mixer
    name: lift
    target: {ref: left_arm-5}
    active: false
    start: 2.375
    end: 2.25
    frequency: 1.375
    phase: 3.5
    repeat: wrap
    undo: [[2, 0], [1, 0]]
    layers:
    - type: Layer
      id: translation-2
      name: translation
      mode: over
      mask:
      - {ref: mass-3}
      offset: 1.625
      speed: 3.125
      fade_start: 4
      fade_from: 2.625
      fade_to: 3.125
      clip: {ref: clip}
- type: SpecularState
  name: left arm
  protect: true
  user_data:
  - {ref: mass}
- type: Specimen
  flag: true
  offset: 3
  mood: Wild
  time: 0.625
  mass: 2.25
  share: 1
  size: [3.125, 0.25]
  place: [0.875, 0.125, 0.875]
  color: [0.625, 2.5, 0.625, 2.875]
  turn: [1.875, 3.625, 3.25, 2.25]
  frame: [[1.125, 1.5, 0.625, 3.125], [0.875, 1.875, 1.625, 0], [1.5, 1, 0.875, 1.5]]
  friend: {ref: translation-2}
  friends:
  - {ref: lift}
  - {ref: mass-4}
  bytes: !!binary AAECAw==
  grid: [[1, 1], [0, 2]]
  indices: [2, 1]
  points: [[0, 0.25, 0.5, 0.75], [1, 1.25, 1.5, 1.75]]
  samples: [[1, 0, 2], [0, 1, 2]]
  user_data:
  - {ref: mass}
  - {ref: mass}
  parts:
  - type: WireframeState
    name: lift
    user_data:
    - {ref: mass}
    - {ref: mass}
- type: SkyBox
  name: translation
  translation: [0, 3.75, 3.5]
  rotation: [1.25, 1.375, 2.5, 0.25]
  scale: [2.75, 2, 2.25]
  matrix: [[0.75, 2.125, 2.375, 0], [2.5, 0, 2.75, 4], [3.75, 3.125, 1, 0.5]]
  visible: false
  frustum_culled: false
  lights:
  - null
  - {ref: left_arm-3}
  - null
  texture: {ref: mass-2}
- type: Skin
  name: mass
  bones:
  - {ref: mass-5}
  root: {ref: lift-2}
  shape: {ref: mass-6}
  root_to_shape: [[1.75, 0, 2.25, 0], [0.375, 3.125, 3.625, 0.625], [0.125, 1, 3.375, 0.125]]
  user_data:
  - {ref: mass}
  - {ref: mass}
- type: ShadowNode
  name: mass
  translation: [0.875, 0.875, 3.75]
  rotation: [3.375, 3.625, 3.875, 3.75]
  scale: [3.75, 3, 2.25]
  matrix: [[1.25, 3.125, 2.375, 0.25], [2.875, 0.125, 3, 0.375], [0.25, 1.75, 2.625, 3.125]]
  visible: false
  frustum_culled: false
  lights:
  - {ref: left_arm-3}
  normal: [2.125, 4, 2]
  color: [0.25, 0.125, 3.125, 1.125]
  light: {ref: left_arm-2}
  casters:
  - {ref: mass-6}
  user_data:
  - {ref: mass}
  states:
  - type: ShadeState
  children:
  - type: BspNode
    id: lift-2
    name: lift
    translation: [0.375, 3.5, 1.125]
    rotation: [2.375, 2.625, 2.625, 0.25]
    matrix: [[3.75, 1.75, 2.625, 2.125], [2.875, 3.5, 1.5, 3.125], [2.875, 0.125, 1.5, 3.625]]
    lights:
    - {ref: left_arm-2}
    normal: [0.125, 1.75, 2.375]
    offset: 1
    user_data:
    - {ref: mass}
    states:
    - type: FogState
      name: mass
      protect: true
      color: [2.25, 1.375, 3.5]
      start: 1.625
      end: 2.75
      density: 4
      relative: true
- type: Scene
  name: translation
  up: x
  root:
    type: Light
    id: left_arm-3
    name: left arm
    translation: [1.75, 0.625, 1.75]
    rotation: [3.875, 3.5, 2.5, 0.375]
    scale: [2.875, 2.375, 0.5]
    matrix: [[3.875, 3.75, 0, 3.5], [0.875, 1.25, 0.5, 1.625], [2.125, 0.5, 1.375, 2.5]]
    visible: false
    lights:
    - {ref: left_arm-2}
    kind: spot
    scope: listed
    color: [0.375, 2.625, 0.625]
    ambient: [3, 2.625, 2.25]
    specular: [0.5, 3.875, 0.125]
    intensity: 0.75
    direction: [0.625, 3.125, 3.875]
    attenuation: [1.5, 1.625, 1.625]
    spot_angle: 3
    spot_exponent: 1.625
    user_data:
    - {ref: mass}
    states:
    - type: SpecularState
      id: specularstate
      protect: true
    controllers:
    - type: EulerController
      target: {ref: translation-3}
      active: false
      start: 1.875
      end: 0.125
      frequency: 3
      phase: 0.125
      repeat: wrap
      precision: float
      order: xzy
      user_data:
      - {ref: mass}
      - {ref: mass}
      - {ref: mass}
    children:
    - type: Room
      id: room
      translation: [4, 3.875, 2.375]
      scale: [4, 1.5, 3.75]
      lights:
      - {ref: left_arm-2}
      - {ref: left_arm-3}
      planes: [[2, 0, 1, 0]]
      children:
      - type: Portal
        id: translation
        name: translation
        translation: [0.875, 1.375, 3.25]
        rotation: [3.5, 3.125, 0.375, 0.375]
        scale: [3.625, 1.875, 3.75]
        matrix: [[3, 0, 1, 4], [2.125, 2.5, 2, 3.125], [2.125, 1.875, 3, 1.875]]
        visible: false
        frustum_culled: false
        lights:
        - {ref: left_arm-2}
        - null
        to: {ref: room}
        points: [[0, 0.25, 0.5], [0.75, 1, 1.25], [1.5, 1.75, 2], [2.25, 2.5, 2.75]]
        states:
        - type: Material
          id: material
          override: true
          diffuse: [3.5, 2.5, 1.75, 1.5]
          ambient: [0.375, 0.125, 1.5]
          specular: [0.375, 3.625, 1.5]
          emissive: [2.5, 3.75, 0.5]
          shininess: 1.875
          opacity: 0.625
          tint_ambient: false
          lit: false
        - {ref: material}
        - type: AlphaTestState
          id: alphateststate
          override: true
          compare: less_equal
        - type: CullState
          id: lift-3
          name: lift
          override: true
          controllers:
          - type: Clip
            id: clip
            target: {ref: camera}
            start: 0.75
            end: 2.25
            frequency: 2.125
  clips:
  - {ref: clip}
  - type: PathController
    name: mass
    target: {ref: left_arm-3}
    start: 3.125
    end: 3.375
    frequency: 2.125
    phase: 0.375
    repeat: cycle
    precision: float
    speed: 2.75
    forward: [3.125, 2.625, 3.375]
    up: [2.875, 0.25, 0.125]
    path_up: [0.875, 0.125, 3.125]
    banking: 1.5
    max_bank: 0.375
    points: [[1, 1, 1]]
    user_data:
    - {ref: mass}
    progress:
      type: KeyframeController
      id: keyframecontroller
      start: 0.375
      end: 2
      frequency: 0.375
      phase: 1.875
      repeat: cycle
      precision: float
      field: translation
      interpolation: squad
      easing: elastic
      ease: out
      step_at: middle
      times: [0]
      values: [[0, 0.25, 0.5, 0.75]]
      incoming: [[2, 0, 2, 2]]
      tcb: [[0, 0.25, 0.5]]
- type: RoomGroup
  name: lift
  translation: [3, 1.75, 3.125]
  rotation: [3.625, 2.125, 1, 2.125]
  scale: [3.5, 0.875, 1.375]
  matrix: [[0.25, 2.375, 3.625, 1.625], [3.375, 2.625, 0.25, 3.75], [2, 0.625, 0.125, 3.375]]
  visible: false
  lights:
  - {ref: left_arm-2}
  - null
  - {ref: left_arm-3}
  user_data:
  - {ref: mass}
  - {ref: mass}
  states:
  - type: Program
    protect: true
    vertex: left arm
    uniforms:
    - type: Uniform
      id: mass-7
      name: mass
    - {ref: mass-7}
    - {ref: mass-7}
    - {ref: mass-7}
  - {ref: lift-3}
  - {ref: material}
- type: Room
  name: lift
  translation: [2.25, 1.875, 1.875]
  rotation: [2.75, 1.375, 1, 2.875]
  matrix: [[2, 1.25, 3, 0.5], [2.75, 4, 1.625, 3.625], [1.25, 0.375, 3.625, 1]]
  visible: false
  frustum_culled: false
  lights:
  - {ref: left_arm-3}
  size: [2.125, 3.875, 0]
  planes: [[2, 0, 2, 0]]
  user_data:
  - {ref: mass}
  states:
  - type: Material
    id: mass-8
    name: mass
    override: true
    diffuse: [2.875, 2.25, 0.125, 4]
    emissive: [2.75, 0.75, 1.625]
    shininess: 0.125
    opacity: 3.5
    tint_ambient: false
    lit: false
    user_data:
    - {ref: mass}
    - {ref: mass}
- type: RenderTexture
  id: mass-9
  name: mass
  path: mass
  width: 1
  height: 2
  camera: {ref: camera}
  background: [0.375, 0.625, 2.125]
  encoded: !!binary AQIAAgI=
  user_data:
  - {ref: mass}
- type: Plane
  name: lift
  size: [0.875, 1.25]
  segments: 2
  user_data:
  - {ref: mass}
  - {ref: mass}
  - {ref: mass}
- type: Particles
  name: lift
  user_data:
  - {ref: mass}
- type: ParticleController
  name: mass
  active: false
  start: 1.625
  end: 2.75
  frequency: 3.25
  phase: 2.25
  repeat: wrap
  burst: 4
  emit_start: 3.25
  emit_end: 4
  seed: 2
  lifetime: 0.875
  lifetime_spread: 1.5
  shape: sphere
  center: [0.875, 2, 1.25]
  extent: [1.875, 2.625, 2.25]
  direction: [2.625, 0.25, 0.375]
  speed_spread: 3.875
  gravity: [0.125, 1.5, 3.875]
  spin_spread: 3
  size: 0.875
  size_spread: 3.375
  sizes: [1, 2]
  user_data:
  - {ref: mass}
  - {ref: mass}
- type: OrderState
  id: left_arm
  name: left arm
  override: true
  protect: true
  user_data:
  - {ref: mass}
  - {ref: mass}
- type: OffsetState
  name: translation
  override: true
  factor: 1.25
- type: Node
  name: mass
  translation: [1.5, 3.125, 1.375]
  rotation: [1.375, 1, 2.625, 1.25]
  scale: [3.25, 3.875, 1.625]
  visible: false
  lights:
  - {ref: left_arm-3}
  - {ref: left_arm-3}
  - {ref: left_arm-3}
  user_data:
  - {ref: mass}
  - {ref: mass}
  - {ref: mass}
  - {ref: mass}
  states:
  - {ref: mass-8}
  - {ref: program}
  - {ref: mass-8}
  children:
  - type: Lamp
    id: mass-6
    name: mass
    translation: [1.75, 0.25, 3.25]
    rotation: [0.125, 0, 1.125, 1.625]
    matrix: [[1, 0.375, 2.5, 1.625], [1.25, 0.25, 2.375, 1.375], [3, 2.75, 2, 0]]
    frustum_culled: false
    lights:
    - {ref: left_arm-2}
    lumens: 3
    height: 3
    user_data:
    - {ref: mass}
    states:
    - {ref: program}
    bulb:
      type: IkController
      target: {ref: left_arm-6}
      start: 1
      frequency: 0.625
      phase: 2.5
      repeat: cycle
      wrap_end: hold
      iterations: 1
      tolerance: 3.875
      user_data:
      - {ref: mass}
      - {ref: mass}
      - {ref: mass}
      goals:
      - type: IkGoal
        id: ikgoal
        effector: {ref: mass-10}
        at: {ref: billboardnode}
        point: [0.875, 3.125, 0.125]
        weight: 0.25
      - {ref: ikgoal}
      - {ref: ikgoal}
    controllers:
    - type: Clip
      id: mass-11
      name: mass
      target: {ref: lift-4}
      active: false
      start: 1
      end: 1.125
      frequency: 2.375
      phase: 2.125
      repeat: wrap
      user_data:
      - {ref: mass}
      events:
      - type: ClipEvent
        id: lift-5
        name: lift
        time: 0.5
      - {ref: lift-5}
      - {ref: lift-5}
      - {ref: lift-5}
  - type: BillboardNode
    id: billboardnode-2
    translation: [2.75, 2.125, 2.375]
    rotation: [1.375, 1.625, 3.875, 3.25]
    scale: [0.125, 2.5, 3.625]
    matrix: [[4, 3.125, 1.25, 1.5], [2.625, 3.875, 2.875, 0.125], [1, 2.375, 0.75, 1.25]]
    lights:
    - {ref: left_arm-2}
    - {ref: left_arm-2}
    mode: axis
    rigid: false
    axis: [1.5, 0, 3.625]
    user_data:
    - {ref: mass}
    - {ref: mass}
    states:
    - {ref: material}
    - {ref: material}
  - type: MirrorNode
    id: left_arm-5
    name: left arm
    translation: [1.5, 0.5, 1.125]
    rotation: [1, 3.375, 2.375, 1.75]
    scale: [2.125, 3.125, 3.125]
    matrix: [[2.375, 1.75, 1.75, 3.375], [2.75, 0.25, 1.875, 2.75], [0.25, 1, 4, 0.375]]
    frustum_culled: false
    lights:
    - {ref: left_arm-2}
    normal: [2, 0.625, 0]
    reflectance: 3.875
    states:
    - {ref: material}
    controllers:
    - type: LookAtController
      name: translation
      target: {ref: left_arm-7}
      active: false
      start: 2.75
      end: 1
      frequency: 0.125
      phase: 2
      repeat: cycle
      wrap_end: hold
      at: {ref: mass-3}
      point: [1.75, 0.125, 1.625]
      forward: [3.25, 2.125, 3.375]
      world_up: [2.375, 0, 3.375]
      undo: [[1, 1], [1, 1], [2, 1], [1, 0]]
- type: MirrorNode
  name: mass
  translation: [2.375, 3.875, 0.125]
  rotation: [1, 3.375, 1.625, 4]
  matrix: [[0.25, 2.75, 0.25, 4], [2, 0.625, 3.25, 3.75], [1.5, 3.125, 1.875, 1.75]]
  frustum_culled: false
  lights:
  - null
  - {ref: left_arm-3}
  reflectance: 1.875
  user_data:
  - {ref: mass}
  states:
  - type: StencilState
    id: mass-12
    name: mass
    compare: never
    write_mask: 4
    on_fail: invert
    on_depth_fail: replace
    on_pass: invert
- type: Mesh
  name: left arm
  translation: [3.875, 1.75, 0.75]
  rotation: [1.25, 0.625, 1.625, 3.75]
  scale: [0.25, 2.75, 1.5]
  matrix: [[0.75, 0.125, 4, 2.75], [0.75, 0.125, 1.875, 2], [1.125, 2.25, 0, 2.75]]
  visible: false
  lights:
  - {ref: left_arm-2}
  - {ref: left_arm-3}
  morph_weights: [0, 0.25]
  user_data:
  - {ref: mass}
  states:
  - {ref: mass-12}
  - {ref: specularstate}
  geometry:
    type: Box
    name: mass
    size: [2.75, 1.5, 1.5]
  skin:
    type: Skin
    name: lift
    bones:
    - null
    - null
    root: {ref: billboardnode-2}
    shape: {ref: left_arm-8}
    root_to_shape: [[0.75, 0, 2.5, 3.5], [4, 2.375, 0.75, 3.5], [0.25, 3.25, 2.5, 3.375]]
- type: LodNode
  name: translation
  translation: [2, 3.125, 2.5]
  rotation: [0.25, 0.625, 2.375, 1.75]
  matrix: [[2.875, 3.25, 0.5, 2.625], [0, 2.625, 1.5, 1.125], [1.375, 3.875, 2.5, 1.75]]
  visible: false
  frustum_culled: false
  lights:
  - {ref: left_arm-3}
  measure: plane
  squared: true
  match: all
  center: [0, 1.5, 2.75]
  from_bound: true
  ranges: [[1, 0], [0, 0]]
  user_data:
  - {ref: mass}
  states:
  - type: BlendState
    id: blendstate
    protect: true
    sorted: false
    destination: dst_color
    equation: min
    user_data:
    - {ref: mass}
    - {ref: mass}
    - {ref: mass}
    - {ref: mass}
  - {ref: program}
  children:
  - type: SkyBox
    name: lift
    translation: [3, 0.5, 3.5]
    rotation: [1.375, 2, 2.75, 2.375]
    matrix: [[3.625, 3.125, 2.625, 0.375], [1.875, 0.375, 3.125, 1.875], [3.125, 3.625, 1.875,
        1.375]]
    visible: false
    frustum_culled: false
    lights:
    - {ref: left_arm-2}
    states:
    - {ref: program}
    texture: {ref: mass-2}
- type: Layer
  name: translation
  mode: add
  weight: 2.625
  mask:
  - {ref: billboardnode-2}
  since: 3
  offset: 0.75
  speed: 1.375
  fade_start: 2.5
  fade_duration: 1.875
  fade_from: 1.125
  fade_to: 4
  events_until: 3.625
  user_data:
  - {ref: mass}
  clip: {ref: mass-11}
- type: KeyframeController
  name: mass
  start: 1.125
  frequency: 0.5
  phase: 2.25
  repeat: cycle
  precision: float
  field: left arm
  interpolation: tcb
  ease: out
  step_at: middle
  outgoing:
  - [0, 0.25, 0.5, 0.75]
  - [1, 1.25, 1.5, 1.75]
  - [2, 2.25, 2.5, 2.75]
  - [3, 3.25, 3.5, 3.75]
  - [4, 4.25, 4.5, 4.75]
  tcb: [[1, 0, 2], [2, 0, 2]]
  user_data:
  - {ref: mass}
- type: IkJoint
  node: {ref: translation}
  min: [3.75, 3.125, 0.25]
  user_data:
  - {ref: mass}
  - {ref: mass}
- type: IkGoal
  id: mass-4
  name: mass
  effector: {ref: node}
  at: {ref: mass-10}
  point: [0.5, 0.375, 2.625]
  weight: 2.875
- type: FogState
  name: translation
  override: true
  protect: true
  mode: exp
  color: [3.625, 4, 1.5]
  start: 3.875
  end: 3.625
  density: 3.25
  radial: true
  relative: true
  user_data:
  - {ref: mass}
- type: FlipController
  name: left arm
  active: false
  start: 3.75
  end: 2.875
  frequency: 3.625
  phase: 2.375
  repeat: wrap
  precision: float
  interval: 2.25
  frames: {ref: keyframecontroller}
- type: DitherState
  id: left_arm-7
  name: left arm
  override: true
  protect: true
  enabled: false
  user_data:
  - {ref: mass}
  - {ref: mass}
- type: DepthState
  name: mass
  test: false
  write: false
  user_data:
  - {ref: mass}
- type: Cylinder
  name: lift
  radius: 2.125
  taper: 1
  user_data:
  - {ref: mass}
- type: CullState
  name: lift
  override: true
  faces: front
  flip_normals: false
  user_data:
  - {ref: mass}
- type: ClipEvent
  name: lift
- type: Camera
  name: lift
  translation: [2.5, 3.5, 1.625]
  rotation: [2, 1.5, 3.125, 3.125]
  scale: [1.625, 2.25, 1.625]
  matrix: [[3.75, 3.25, 0.5, 3.5], [0.5, 2.5, 0, 0.875], [2.25, 2.125, 3.875, 1.875]]
  frustum_culled: false
  lights:
  - {ref: left_arm-2}
  aspect: 4
  near: 2.5
  far: 0.625
  forward: [1, 0, 2.125]
  up: [2.375, 0.375, 2]
  user_data:
  - {ref: mass}
  states:
  - type: DitherState
    id: mass-13
    name: mass
    override: true
    protect: true
    enabled: false
  controllers:
  - type: SpinController
    id: mass-14
    name: mass
    target: {ref: mass-9}
    start: 2.875
    phase: 0.875
    repeat: cycle
    wrap_end: hold
    axis: [1, 3.5, 3.75]
    undo: [[0, 0.25], [0.5, 0.75], [1, 1.25], [1.5, 1.75]]
- type: Box
  name: mass
- {ref: billboardnode-2}
- type: AlphaTestState
  id: translation-3
  name: translation
  threshold: 3.5
  user_data:
  - {ref: mass}
  - {ref: mass}
  - {ref: mass}
  - {ref: mass}
- type: WaveController
  name: mass
  start: 3.5
  end: 1.875
  frequency: 3.375
  repeat: cycle
  precision: float
  field: left arm
  shape: triangle
  amplitude: 3.625
  offset: 2.75
  seed: 4
  user_data:
  - {ref: mass}
- type: VertexGeometry
  name: translation
  primitive: lines
  positions: [[0, 2, 1], [2, 0, 1]]
  colors: [[1, 1, 1, 1], [0, 1, 0, 2]]
  uv1: [[1, 1], [2, 1]]
  sprites: [[1, 2], [2, 1]]
  morph_positions: [[2, 0, 2], [1, 2, 2]]
  user_data:
  - {ref: mass}
- type: VertexColorState
  name: translation
  protect: true
  mode: diffuse
  emissive_only: true
- type: Torus
  name: lift
- type: TextureState
  id: left_arm-6
  name: left arm
  override: true
  stage: glow
  tint: [3.75, 1.75, 1.5]
  apply: decal
  uv_set: 1
  wrap_u: clamp
  min_filter: nearest
  mipmap: nearest
  offset: [0.5, 3.75]
  scale: [0.5, 1.25]
  rotation: 3.375
  center: [0.375, 1.125]
  texture: {ref: mass-2}
- type: Texture
  name: mass
  path: mass
  width: 3
  encoded: !!binary AAEC
- type: SwitchNode
  name: left arm
  translation: [0.125, 3.5, 2.375]
  scale: [3.625, 3.625, 3.875]
  matrix: [[0.875, 4, 3.25, 1.75], [3.875, 2.625, 1.875, 3.75], [2.5, 1.75, 2, 2.375]]
  frustum_culled: false
  lights:
  - {ref: left_arm-2}
  index: 3
- {ref: mass-14}
- type: Sphere
  id: sphere
  radius: 3.25
  segments: 3
  rings: 2
- type: Specimen
  flag: true
  offset: 4
  count: 3
  mood: Wild
  time: 3.25
  limit: 0.875
  mass: 3.5
  share: 1
  size: [2.75, 0.125]
  place: [2.5, 2.25, 3.625]
  color: [0.75, 3.625, 2.75, 1.75]
  turn: [0, 3.125, 3.5, 0.875]
  frame: [[3.625, 3.375, 3.75, 1], [0.375, 1, 2.125, 1.875], [1.875, 3.75, 0.875, 0.5]]
  label: left arm
  friend: {ref: lift-3}
  friends:
  - {ref: left_arm-8}
  - {ref: alphateststate}
  bytes: !!binary AAECAwQFBgc=
  grid: !!binary AAECAw==
  points: [[0, 0.25, 0.5, 0.75]]
  samples: [[0, 0.25, 0.5], [0.75, 1, 1.25], [1.5, 1.75, 2], [2.25, 2.5, 2.75]]
  part:
    type: Cylinder
    id: left_arm-9
    name: left arm
    radius: 3.5
    height: 3.125
    taper: 3.125
    segments: 3
  parts:
  - {ref: program}
  - {ref: translation-4}
- type: ShadowNode
  id: mass-5
  name: mass
  translation: [3.75, 1, 0.5]
  rotation: [1.25, 4, 1, 4]
  matrix: [[0.25, 3.875, 3.875, 3.25], [2.75, 1.625, 2.5, 0.375], [0.5, 3.125, 2.25, 2.625]]
  visible: false
  frustum_culled: false
  lights:
  - null
  - {ref: left_arm-2}
  normal: [2.125, 0.125, 0.875]
  color: [1.5, 3.25, 1.375, 2.75]
  light: {ref: left_arm-2}
  casters:
  - {ref: mass-3}
  - null
  states:
  - type: OffsetState
    id: left_arm-10
    name: left arm
    factor: 4
    units: 0.375
  children:
  - type: LodNode
    id: left_arm-8
    name: left arm
    translation: [2.625, 2.75, 2.625]
    rotation: [2.125, 2.75, 1.375, 3]
    scale: [4, 0.25, 3.5]
    matrix: [[1.25, 2.75, 2.875, 3.25], [3, 0.625, 2.75, 1.75], [1.625, 3, 1.875, 3.75]]
    visible: false
    lights:
    - {ref: left_arm-2}
    measure: pixels
    squared: true
    units: node
    center: [2.25, 0.25, 0]
    ranges: [[0, 0.25], [0.5, 0.75], [1, 1.25], [1.5, 1.75]]
    states:
    - {ref: left_arm-4}
    - {ref: mass-13}
    - {ref: alphateststate}
    - {ref: lift-3}
    children:
    - type: Light
      id: left_arm-2
      name: left arm
      translation: [0.875, 3.625, 0.625]
      rotation: [1.625, 1.375, 1.125, 1.25]
      matrix: [[3, 0.375, 3.375, 1.75], [3.875, 1.5, 1.5, 1.375], [2.25, 1.875, 3.125, 3.125]]
      visible: false
      lights:
      - null
      kind: ambient
      ambient: [0.875, 2.625, 2]
      intensity: 0.875
      spot_angle: 3.5
      spot_exponent: 1.375
      states:
      - {ref: alphateststate}
    - type: Lamp
      id: mass-3
      name: mass
      translation: [2, 1.875, 0.75]
      rotation: [3.5, 0.375, 0.75, 4]
      scale: [0.625, 0.875, 3.25]
      visible: false
      lights:
      - null
      - null
      height: 1.125
      states:
      - {ref: alphateststate}
      bulb: {ref: left_arm-9}
      controllers:
      - type: EulerController
        name: translation
        target: {ref: left_arm-7}
        start: 1.25
        end: 3.625
        frequency: 3.875
        phase: 3.625
        wrap_end: hold
        order: xzy
- type: ShadeState
- type: Scene
  name: lift
  root:
    type: Node
    id: node
    translation: [1, 3.875, 0.25]
    rotation: [3.5, 1.25, 3.75, 0.5]
    matrix: [[0.5, 1.875, 0.125, 3.875], [0.5, 3, 0.25, 1], [3.125, 0.375, 1.25, 0.5]]
    visible: false
    lights:
    - null
    - {ref: left_arm-2}
    - {ref: left_arm-2}
  clips:
  - type: PathController
    id: lift
    name: lift
    target: {ref: camera}
    active: false
    start: 4
    end: 0.375
    frequency: 3.875
    phase: 2.5
    repeat: wrap
    speed: 1.875
    forward: [1.75, 0.625, 0]
    path_up: [0.5, 0, 1.75]
    banking: 0.25
    max_bank: 0.125
    points: [[0, 0.25, 0.5], [0.75, 1, 1.25], [1.5, 1.75, 2]]
    progress: {ref: keyframecontroller}
  - type: FlipController
    id: lift-4
    name: lift
    active: false
    start: 3
    frequency: 1.75
    phase: 1.25
    repeat: cycle
    interval: 2
- type: RoomGroup
  name: left arm
  translation: [2, 1.375, 0.875]
  rotation: [3.125, 2, 1, 3.875]
  scale: [3.25, 0.75, 3.625]
  matrix: [[1, 3.625, 3.375, 3.375], [0.625, 2.5, 3, 4], [0.5, 0.375, 1.125, 3.5]]
  visible: false
  lights:
  - null
  - {ref: left_arm-2}
  states:
  - {ref: material}
  controllers:
  - type: Mixer
    name: translation
    target: {ref: clip}
    end: 0.375
    frequency: 1.375
    phase: 0.125
    precision: float
    layers:
    - {ref: translation-2}
    - {ref: translation-2}
  children:
  - type: Mesh
    name: lift
    translation: [0.375, 1.375, 3.625]
    rotation: [1.125, 0.5, 0.625, 4]
    scale: [2.5, 0.25, 3.625]
    matrix: [[2.875, 0.75, 1.625, 2.75], [3.875, 3.625, 2.25, 3.375], [3.875, 0.625, 0.5, 3.375]]
    lights:
    - {ref: left_arm-2}
    - null
    - {ref: left_arm-2}
    morph_weights: [0, 0.25, 0.5, 0.75, 1, 1.25]
    states:
    - {ref: material}
- {ref: room}
- type: Plane
  name: translation
  size: [3.25, 1.75]
- {ref: lift}
- type: Particles
  controllers:
  - type: IkController
    id: translation-4
    name: translation
    target: {ref: mass-10}
    active: false
    start: 3.625
    end: 0.375
    frequency: 3.5
    phase: 4
    repeat: wrap
    precision: float
    iterations: 1
    root_first: true
    undo: [[0, 1], [0, 2], [2, 1], [0, 2]]
- type: ParticleController
  name: translation
  end: 2.125
  frequency: 4
  phase: 1.5
  repeat: wrap
  wrap_end: hold
  rate: 1
  emit_start: 0.25
  emit_end: 1.625
  max_count: 4
  seed: 3
  lifetime: 3.25
  lifetime_spread: 0.75
  center: [0.625, 0.5, 1.125]
  extent: [0, 0.5, 4]
  direction: [0.125, 2.75, 3.5]
  cone: 2.375
  speed: 0.625
  speed_spread: 3.875
  gravity: [0.625, 2.75, 3.375]
  drag: 3.875
  spin: 3
  size: 3.375
  size_spread: 0.5
  colors: [[1, 1, 2, 2], [0, 0, 2, 0]]
  sizes: [1, 0]
- type: OrderState
  name: mass
  override: true
  protect: true
  layer: 3
- {ref: left_arm-10}
- {ref: node}
- {ref: left_arm-5}
- {ref: left_arm-8}
- type: IkJoint
  name: translation
  node: {ref: billboardnode}
  min: [2.25, 1.375, 2.5]
  max: [0.875, 1.5, 0.5]
- {ref: lift-4}
- type: DepthState
  name: lift
  override: true
  test: false
  write: false
- type: Camera
  id: camera
  translation: [3.625, 0.875, 3.75]
  rotation: [1, 1.375, 1.125, 0.625]
  scale: [2, 0.125, 1]
  matrix: [[3, 3.75, 3.25, 3.25], [1.875, 2.5, 1.5, 1.875], [3.5, 1.75, 2.125, 1.75]]
  frustum_culled: false
  lights:
  - null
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
    id: mass-10
    name: mass
    translation: [3.625, 1.5, 1]
    scale: [1.125, 3.5, 1.625]
    matrix: [[0.875, 1.75, 0.25, 3.5], [3.125, 2.875, 4, 3.875], [2, 1.625, 3.75, 3.625]]
    lights:
    - null
    normal: [2.375, 1.75, 1]
    states:
    - {ref: left_arm-4}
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
