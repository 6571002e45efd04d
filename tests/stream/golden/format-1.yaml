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
  enabled: false
  user_data:
  - type: UserData
    id: translation
    name: translation
    text: lift
    link: {ref: plane}
    numbers: [0, 0.25]
    bytes: !!binary AAE=
    user_data:
    - type: UserData
      id: mass
      name: mass
      text: mass
      link: {ref: mass-2}
      numbers: [[1, 0, 2], [1, 1, 1], [2, 2, 2]]
  - {ref: translation}
- type: WaveController
  name: mass
  active: false
  start: 0.375
  end: 1.25
  frequency: 1.5
  phase: 2.125
  repeat: wrap
  wrap_end: hold
  field: left arm
  shape: square
  offset: 2.125
  seed: 4
- type: VertexGeometry
  name: translation
  positions: [[0, 0.25, 0.5], [0.75, 1, 1.25], [1.5, 1.75, 2]]
  normals: [[2, 1, 0], [2, 1, 0], [1, 1, 2]]
  colors: [[0, 0.25, 0.5, 0.75], [1, 1.25, 1.5, 1.75], [2, 2.25, 2.5, 2.75]]
  uv0: [[0, 2], [0, 1], [0, 0]]
  sprites: [[0, 0.25], [0.5, 0.75], [1, 1.25]]
- type: VertexColorState
  name: left arm
  mode: ignore
  user_data:
  - {ref: translation}
  - {ref: translation}
- type: Uniform
  name: mass
  value: [2.125, 4, 2.75, 1.125]
  user_data:
  - {ref: mass}
- type: Torus
  name: lift
  radius: 2.125
  tube_radius: 2.625
  segments: 3
  sides: 3
  user_data:
  - {ref: mass}
  - {ref: mass}
  - {ref: mass}
  - {ref: mass}
- type: TextureState
  name: lift
  override: true
  tint: [1.625, 1.375, 0.625]
  apply: decal
  uv_set: 1
  wrap_u: mirror
  wrap_v: mirror
  filter: nearest
  min_filter: nearest
  offset: [1.875, 2.625]
  scale: [3.5, 0]
  rotation: 4
  center: [3.375, 2.25]
  order: move_turn_scale
  texture:
    type: Texture
    id: texture
    path: translation
    width: 4
    height: 4
- type: Texture
  name: left arm
  path: mass
  width: 1
  height: 3
  encoded: !!binary AgIBAgIA
  user_data:
  - {ref: mass}
- type: SwitchNode
  translation: [3.25, 2.75, 1.625]
  rotation: [0.625, 3, 0.625, 0.75]
  matrix: [[3.375, 3.625, 1, 0.5], [3.75, 2.25, 1.625, 3.125], [2.75, 3.125, 3.75, 2.375]]
  index: 4
  user_data:
  - {ref: mass}
  - {ref: mass}
  - {ref: mass}
  states:
  - type: StencilState
    override: true
    protect: true
    compare: greater_equal
    reference: 2
    mask: 3
    write_mask: 4
    on_fail: invert
    on_depth_fail: increment
    on_pass: increment
  - type: BlendState
    id: left_arm
    name: left arm
    override: true
    protect: true
    enabled: false
    sorted: false
    source: one_minus_src_alpha
- type: StencilState
  name: left arm
  compare: not_equal
  reference: 4
  mask: 2
  write_mask: 4
  on_fail: zero
  user_data:
  - {ref: mass}
- type: SpinController
  name: left arm
  start: 0.75
  end: 0.625
  phase: 3.875
  repeat: wrap
  axis: [1.25, 0.25, 0.375]
  rate: 0.25
  undo: [[0, 0.25], [0.5, 0.75]]
  user_data:
  - {ref: mass}
  - {ref: mass}
- type: Sphere
  name: left arm
  radius: 0.5
  segments: 3
  rings: 4
  user_data:
  - {ref: mass}
  - {ref: mass}
  - {ref: mass}
- type: SpecularState
  name: lift
- type: Specimen
  flag: true
  offset: 1
  count: 3
  mood: wild
  time: 2.625
  limit: 1
  mass: 2.375
  share: 1
  size: [3.375, 2.125]
  place: [3.375, 1.75, 0.25]
  color: [3.5, 1.125, 0.75, 1.125]
  frame: [[0.125, 3.25, 0.5, 2.25], [3.25, 0.125, 3.5, 1.375], [2.375, 1.125, 2.625, 2.25]]
  label: translation
  friend: {ref: mass-3}
  friends:
  - {ref: left_arm-2}
  - {ref: mass-2}
  - {ref: mass-2}
  bytes: !!binary AAE=
  grid: [[2, 2]]
  indices: [0]
  points: [[0, 0.25], [0.5, 0.75], [1, 1.25], [1.5, 1.75], [2, 2.25], [2.5, 2.75]]
  samples: [[1, 1, 2]]
  part:
    type: IkGoal
    name: mass
    effector: {ref: left_arm-3}
    at: {ref: left_arm-4}
    weight: 1.25
    user_data:
    - {ref: mass}
  parts:
  - {ref: translation-2}
- type: SkyBox
  name: mass
  translation: [0.5, 3.875, 0]
  rotation: [2, 3.5, 3.375, 0.875]
  scale: [0.5, 2.375, 3.625]
  lights:
  - {ref: translation-2}
  user_data:
  - {ref: mass}
  - {ref: mass}
  texture: {ref: texture}
  controllers:
  - type: PathController
    id: pathcontroller
    active: false
    start: 3.125
    end: 0
    speed: 0.375
    forward: [1.5, 0.375, 1.75]
    up: [1.625, 1.75, 0.125]
    path_up: [3, 2.25, 0.125]
    banking: 3.25
    max_bank: 0.125
    points: [[0, 0.25, 0.5]]
    user_data:
    - {ref: mass}
    progress:
      type: KeyframeController
      name: left arm
      active: false
      end: 3.375
      frequency: 3.5
      repeat: wrap
      field: mass
      interpolation: bezier
      tangents: per_segment
      easing: bounce
      ease: out
      step_at: middle
      outgoing: [1]
      tcb: [[0, 1, 2], [0, 1, 1]]
      user_data:
      - {ref: mass}
- type: Skin
  name: translation
  bones:
  - {ref: camera}
  root: {ref: left_arm-4}
  shape: {ref: translation-3}
  root_to_shape: [[0.5, 0.625, 0, 0], [0.375, 1.125, 3.625, 2.5], [0.5, 4, 0, 1.125]]
  inverse_binds: [[0, 2, 0, 0, 2, 1, 2, 1, 0, 0, 0, 2]]
  user_data:
  - {ref: mass}
- type: ShadowNode
  name: mass
  translation: [3, 2.375, 1]
  rotation: [2.875, 1, 1, 1.75]
  scale: [3.75, 2.5, 1]
  matrix: [[3.125, 1.875, 2.375, 1], [2.625, 3.75, 3, 1.875], [3.875, 2.625, 3.25, 0.25]]
  frustum_culled: false
  lights:
  - {ref: lift}
  normal: [3, 4, 2.875]
  light: {ref: lift}
  casters:
  - {ref: node}
  user_data:
  - {ref: mass}
  - {ref: mass}
  states:
  - type: Program
    id: left_arm-5
    name: left arm
    override: true
    protect: true
    vertex: translation
    fragment: lift
  - type: ShadeState
    name: left arm
    protect: true
    flat: true
  controllers:
  - type: EulerController
    name: left arm
    active: false
    start: 1
    frequency: 1.5
    phase: 3.875
    wrap_end: hold
    user_data:
    - {ref: mass}
  children:
  - type: ClodMesh
    name: lift
    translation: [1, 1.5, 1.5]
    rotation: [1, 1.125, 3.125, 3]
    scale: [2.625, 1.375, 3.25]
    matrix: [[3.125, 3.875, 3.375, 2.5], [4, 3, 3.625, 3.75], [1.625, 1, 2.875, 2.25]]
    visible: false
    lights:
    - {ref: translation-2}
    pixel_error: 1.875
    step: 3
    morph_weights: [1]
    user_data:
    - {ref: mass}
    states:
    - type: ShadeState
      id: translation-4
      name: translation
      override: true
      flat: true
    geometry:
      type: Cylinder
      id: left_arm-6
      name: left arm
      radius: 1.75
      height: 1.375
      taper: 3.375
      segments: 3
    skin:
      type: Skin
      name: mass
      bones:
      - {ref: mass-4}
      root: {ref: translation-3}
      shape: {ref: left_arm-3}
      root_to_shape: [[2.125, 1.125, 0.375, 1.625], [0.375, 0.125, 3.5, 2.375], [1.5, 4, 0.375,
          1.625]]
    children:
    - type: BspNode
      translation: [1.375, 2.5, 0.875]
      rotation: [1.125, 3.75, 1.75, 1.5]
      scale: [0.25, 1.375, 2.5]
      lights:
      - {ref: translation-2}
      normal: [0.5, 3.875, 0.125]
      offset: 0.75
      user_data:
      - {ref: mass}
      states:
      - type: DepthState
        id: mass-5
        name: mass
        override: true
        write: false
        compare: greater_equal
      children:
      - type: Room
        id: mass-4
        name: mass
        translation: [2.375, 1.5, 1.25]
        rotation: [2.125, 0.75, 3.625, 2.75]
        scale: [3, 0, 3.125]
        matrix: [[2.875, 2.625, 3.625, 3.375], [3.75, 1, 0.375, 1], [2.125, 1.875, 1.875, 3.75]]
        visible: false
        lights:
        - null
        size: [0.25, 1.25, 3.375]
        planes: [[0, 0.25, 0.5, 0.75], [1, 1.25, 1.5, 1.75]]
- type: Scene
  name: lift
  up: z
  user_data:
  - {ref: mass}
  root: {ref: left_arm-4}
  clips:
  - {ref: pathcontroller}
- type: RoomGroup
  name: left arm
  translation: [0.25, 0.875, 0]
  rotation: [1.625, 3.125, 0, 0.875]
  scale: [2.125, 0.25, 0.875]
  matrix: [[3.875, 0.5, 3.75, 4], [0, 1.25, 0.375, 1.25], [0.125, 0, 3.625, 0.875]]
  lights:
  - {ref: translation-2}
  - {ref: lift}
  - {ref: lift}
  user_data:
  - {ref: mass}
  - {ref: mass}
  - {ref: mass}
  states:
  - type: FogState
    name: mass
    protect: true
    enabled: false
    mode: exp
    color: [1.375, 2.25, 2.75]
    start: 3.875
    end: 3.875
    density: 0.875
  - {ref: left_arm-5}
  - type: OffsetState
    name: left arm
    override: true
    protect: true
    factor: 0.125
    units: 3.125
    user_data:
    - {ref: mass}
    - {ref: mass}
  children:
  - type: Portal
    id: lift-2
    name: lift
    translation: [4, 3.625, 2]
    rotation: [1.125, 1.25, 1.375, 1.5]
    scale: [0.75, 1.375, 3.5]
    matrix: [[1.25, 3.75, 2.375, 1.625], [0.75, 0.75, 1, 3.625], [3.5, 3.375, 0.75, 0.125]]
    visible: false
    frustum_culled: false
    lights:
    - {ref: lift}
    - {ref: lift}
    - {ref: lift}
    to: {ref: mass-4}
    open: false
    points: [[0, 0.25, 0.5], [0.75, 1, 1.25], [1.5, 1.75, 2]]
    user_data:
    - {ref: mass}
    states:
    - type: AlphaTestState
      id: alphateststate
      override: true
      compare: less_equal
- type: Room
  translation: [1.25, 0.25, 2.375]
  rotation: [2.625, 2, 1.875, 2.5]
  scale: [4, 1.875, 2]
  matrix: [[2.75, 0, 0.5, 2.5], [1.75, 2.125, 0.125, 3.5], [0.125, 1.5, 4, 2]]
  lights:
  - {ref: lift}
  - {ref: translation-2}
  - {ref: lift}
  - {ref: lift}
  size: [0.75, 0.625, 3.625]
  planes:
  - [0, 0.25, 0.5, 0.75]
  - [1, 1.25, 1.5, 1.75]
  - [2, 2.25, 2.5, 2.75]
  - [3, 3.25, 3.5, 3.75]
  user_data:
  - {ref: mass}
  - {ref: mass}
  - {ref: mass}
  - {ref: mass}
  states:
  - type: CullState
    id: lift-3
    name: lift
    override: true
    protect: true
    faces: none
    flip_normals: false
    user_data:
    - {ref: mass}
    - {ref: mass}
- type: RollController
  target: {ref: lift-2}
  start: 1.125
  end: 4
  phase: 3
  axis: [3.125, 3, 2.25]
  undo: [[1, 2], [0, 1], [0, 0]]
  user_data:
  - {ref: mass}
  - {ref: mass}
  - {ref: mass}
  angle:
    type: KeyframeController
    id: mass-6
    name: mass
    start: 0.5
    end: 2.375
    frequency: 0.875
    phase: 3
    repeat: cycle
    wrap_end: hold
    precision: float
    field: left arm
    interpolation: squad
    ease: out
    step_at: middle
    clamp_weights: true
    times: [0, 0.25, 0.5]
    values: [[0, 0], [1, 2], [0, 2]]
    incoming: [[0, 0.25, 0.5], [0.75, 1, 1.25], [1.5, 1.75, 2]]
    outgoing: [[0, 0.25, 0.5, 0.75], [1, 1.25, 1.5, 1.75], [2, 2.25, 2.5, 2.75]]
- type: RenderTexture
  path: translation
  width: 4
  height: 1
  camera: {ref: translation-5}
  background: [3.75, 3.25, 0]
  encoded: !!binary AQ==
  user_data:
  - {ref: mass}
- type: Program
  id: mass-3
  name: mass
  protect: true
  vertex: left arm
  user_data:
  - {ref: mass}
- {ref: lift-2}
- type: Plane
  name: mass
  size: [1.875, 1.875]
  segments: 2
  user_data:
  - {ref: mass}
- type: Particles
  name: left arm
- type: ParticleController
  name: lift
  active: false
  start: 0.875
  end: 1.25
  frequency: 1.25
  phase: 1.5
  repeat: wrap
  wrap_end: hold
  precision: float
  rate: 0
  burst: 1
  emit_start: 0.25
  emit_end: 3.5
  emit_period: 0.5
  seed: 3
  lifetime: 1.25
  lifetime_spread: 0.375
  shape: sphere
  center: [0, 1.75, 0.625]
  direction: [3.375, 3.25, 1.75]
  cone: 3.5
  inner_cone: 0.375
  speed: 0.25
  speed_spread: 1.875
  gravity: [1.375, 0.125, 3]
  drag: 3.25
  spin: 2.125
  size: 0.125
  size_spread: 2
  colors: [[0, 0, 1, 2], [2, 1, 2, 1]]
  sizes: [0, 1]
  user_data:
  - {ref: mass}
- type: PagedNode
  name: mass
  translation: [3.25, 4, 2]
  rotation: [0.375, 2.375, 0.125, 0.25]
  scale: [2.25, 1.875, 2]
  matrix: [[2.625, 2.125, 2.5, 3.75], [0, 2.375, 2, 3.375], [3.75, 2.875, 1.125, 2.375]]
  frustum_culled: false
  lights:
  - {ref: translation-2}
  - {ref: translation-2}
  measure: plane
  units: node
  match: all
  center: [3.25, 3.75, 1.125]
  radius: 3.875
  ranges: [[0, 0], [1, 0]]
- type: Page
  rotation: [1.5, 0.75, 2.875, 0.375]
  scale: [0.75, 2.125, 1.5]
  matrix: [[0, 3.125, 0.375, 3.75], [2.5, 3.875, 3.25, 3.5], [2.5, 2.25, 1.25, 3.25]]
  frustum_culled: false
  lights:
  - null
  - {ref: lift}
  - {ref: translation-2}
  file: left arm
  user_data:
  - {ref: mass}
  states:
  - type: TextureState
    id: left_arm-7
    name: left arm
    override: true
    stage: cube
    tint: [2.875, 2, 0.5]
    uv_set: 1
    wrap_u: clamp
    min_filter: nearest
    offset: [0, 1.75]
    rotation: 3.625
    center: [2.375, 2.625]
    order: scale_move_turn
    texture:
      type: RenderTexture
      id: rendertexture
      path: left arm
      width: 2
      camera: {ref: camera}
      encoded: !!binary AAECAAAC
  - type: AlphaTestState
    name: lift
    protect: true
    compare: always
    threshold: 0
    user_data:
    - {ref: mass}
  - type: Material
    id: translation-6
    name: translation
    diffuse: [3.5, 0.75, 0.875, 1.75]
    ambient: [2.5, 3.5, 3.125]
    emissive: [0.375, 1.375, 3.125]
    shininess: 2.75
    opacity: 1.5
- type: OrderState
  name: left arm
  protect: true
  layer: 3
  sorted: false
  user_data:
  - {ref: mass}
  - {ref: mass}
- type: Node
  name: left arm
  rotation: [3.75, 1.375, 2.75, 3.125]
  scale: [2.5, 0.25, 0.125]
  matrix: [[1.75, 4, 0.875, 1.875], [0.75, 3.75, 0.375, 1.75], [1.375, 0.125, 0.625, 3]]
  lights:
  - {ref: lift}
  states:
  - type: OffsetState
    id: lift-4
    name: lift
    protect: true
    factor: 0.625
    units: 4
  children:
  - type: Page
    name: lift
    rotation: [3.875, 0.5, 1.375, 1.625]
    matrix: [[2.5, 2.125, 0.375, 2.875], [0.5, 0.125, 1.125, 0.125], [3.875, 2.5, 0.625, 1]]
    frustum_culled: false
    lights:
    - {ref: translation-2}
    file: mass
    states:
    - {ref: mass-5}
    - type: Material
      id: material
      diffuse: [3.5, 1.875, 1.5, 3]
      ambient: [3.625, 3.25, 1.125]
      emissive: [1.75, 0.25, 3.125]
      shininess: 3.125
      opacity: 0.875
      tint_ambient: false
      lit: false
    - {ref: material}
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
      - {ref: left_arm}
      geometry:
        type: Box
        name: mass
        size: [2.75, 1.5, 1.5]
      children:
      - type: Camera
        id: camera
        translation: [3.625, 0.875, 3.75]
        rotation: [1, 1.375, 1.125, 0.625]
        scale: [2, 0.125, 1]
        matrix: [[3, 3.75, 3.25, 3.25], [1.875, 2.5, 1.5, 1.875], [3.5, 1.75, 2.125, 1.75]]
        frustum_culled: false
        lights:
        - {ref: translation-2}
        - {ref: lift}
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
          - {ref: left_arm}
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
- type: Mixer
  name: left arm
  target: {ref: left_arm-8}
  active: false
  start: 2.25
  end: 0.625
  frequency: 0.125
  phase: 2.625
  wrap_end: hold
  undo: [[2, 2], [0, 1]]
  user_data:
  - {ref: mass}
  - {ref: mass}
  layers:
  - type: Layer
    id: left_arm-8
    name: left arm
    mode: over
    weight: 3.875
    mask:
    - {ref: billboardnode}
    since: 0.5
    offset: 0.5
    fade_start: 3.875
    fade_duration: 2
    fade_from: 0.125
    fade_to: 0.75
    events_until: 1.875
    clip: {ref: left_arm-9}
  - type: Layer
    id: left_arm-10
    name: left arm
    mode: add
    weight: 0.625
    mask:
    - {ref: translation-7}
    since: 3.5
    offset: 3.375
    speed: 3.125
    fade_start: 2.25
    fade_duration: 2.5
    fade_from: 0.625
    fade_to: 1.5
    events_until: 0
    clip:
      type: Clip
      id: clip
      target: {ref: camera}
      start: 0.75
      end: 2.25
      frequency: 2.125
- type: MirrorNode
  name: lift
  translation: [2.5, 0.625, 2.875]
  rotation: [1.875, 3.625, 3.25, 2.25]
  scale: [0.5, 0.875, 0.375]
  matrix: [[3.75, 0.125, 2.625, 0.75], [1.125, 1.625, 2, 1.125], [0.375, 0.875, 4, 3.125]]
  visible: false
  lights:
  - {ref: lift}
  - {ref: lift}
  normal: [0.875, 1.875, 1.625]
  reflectance: 0.875
  user_data:
  - {ref: mass}
- type: Mesh
  id: left_arm-2
  name: left arm
  scale: [1, 2, 1.125]
  matrix: [[1.5, 3.25, 0.375, 2.5], [1.25, 3.125, 0, 3.75], [3.5, 1, 2.625, 2.375]]
  visible: false
  frustum_culled: false
  lights:
  - {ref: translation-2}
  - {ref: translation-2}
  morph_weights: [2, 0, 1, 2]
  user_data:
  - {ref: mass}
  - {ref: mass}
  states:
  - type: VertexColorState
    name: translation
    user_data:
    - {ref: mass}
    - {ref: mass}
    - {ref: mass}
  - {ref: translation-6}
  - type: WireframeState
    id: left_arm-11
    name: left arm
    override: true
    protect: true
    enabled: false
    user_data:
    - {ref: mass}
    - {ref: mass}
    - {ref: mass}
  geometry: {ref: left_arm-6}
  controllers:
  - type: Clip
    id: left_arm-9
    name: left arm
    start: 0
    end: 2.125
    frequency: 2.75
    phase: 2.75
    user_data:
    - {ref: mass}
    events:
    - type: ClipEvent
      name: lift
      time: 0.5
    tracks:
    - type: RollController
      name: mass
      start: 3.75
      end: 3.625
      frequency: 2.875
      wrap_end: hold
      precision: float
      undo: [[0, 0.25], [0.5, 0.75], [1, 1.25], [1.5, 1.75]]
  - type: LookAtController
    name: lift
    start: 2.75
    end: 2.625
    frequency: 0.5
    phase: 3.125
    repeat: cycle
    precision: float
    at: {ref: lift-5}
    point: [0.625, 2.125, 2]
    forward: [0.5, 3, 1]
    up: [1.75, 0, 2.25]
    world_up: [0.125, 4, 1.875]
    undo: [[0, 0.25], [0.5, 0.75], [1, 1.25]]
    user_data:
    - {ref: mass}
    - {ref: mass}
  children:
  - type: Lamp
    name: left arm
    translation: [2.25, 1.375, 3]
    rotation: [1.625, 0.5, 3.125, 0.875]
    scale: [1.75, 1.5, 2.75]
    matrix: [[0.375, 0.125, 2, 0], [1.125, 1.625, 1, 0.5], [1.625, 2.75, 1.5, 1.5]]
    visible: false
    lights:
    - {ref: translation-2}
    lumens: 0.25
    height: 0.125
    shade: paper
    user_data:
    - {ref: mass}
    states:
    - {ref: lift-4}
    bulb:
      type: ClipEvent
      name: mass
      time: 2.625
      user_data:
      - {ref: mass}
      - {ref: mass}
    children:
    - type: BillboardNode
      id: translation-7
      name: translation
      rotation: [2.125, 0.625, 0.875, 0.25]
      scale: [3.5, 2.25, 2.625]
      matrix: [[3.75, 0.125, 0, 1.875], [0.375, 0, 2, 3.625], [3.625, 1.5, 4, 1.125]]
      frustum_culled: false
      lights:
      - {ref: translation-2}
      - {ref: translation-2}
      mode: eye
      front: [1.75, 3.875, 3.625]
      user_data:
      - {ref: mass}
      states:
      - type: CullState
        id: lift-6
        name: lift
        protect: true
        faces: none
      - {ref: left_arm}
      - {ref: left_arm-11}
      children:
      - type: ShadowNode
        id: lift-5
        name: lift
        translation: [2.75, 3.75, 3.875]
        rotation: [1.375, 1.375, 2.75, 1.75]
        scale: [1.75, 3.75, 1.5]
        visible: false
        frustum_culled: false
        lights:
        - {ref: translation-2}
        normal: [3.5, 1.875, 1.875]
        color: [0.625, 2.25, 3.625, 1.5]
        light: {ref: translation-2}
        casters:
        - {ref: billboardnode}
        - null
        - {ref: left_arm-4}
        states:
        - {ref: left_arm}
        - {ref: left_arm-5}
        - {ref: lift-6}
        children:
        - type: Portal
          id: left_arm-3
          name: left arm
          translation: [1.125, 0.125, 0.125]
          rotation: [0.25, 3.875, 3.875, 3.25]
          matrix: [[0, 0.875, 2.125, 2.125], [3.75, 0.375, 1.75, 2.75], [3.625, 2.75, 2.625,
              3.25]]
          visible: false
          frustum_culled: false
          lights:
          - {ref: translation-2}
          to: {ref: mass-4}
          open: false
          points: [[1, 2, 0], [0, 2, 2]]
          states:
          - {ref: material}
          - {ref: mass-5}
          children:
          - type: Mesh
            id: translation-3
            name: translation
            rotation: [3, 0.625, 2.75, 1.75]
            matrix: [[0.625, 2.375, 2.25, 0.25], [0, 1.875, 2.375, 0], [2.875, 3.125, 3.25,
                2.125]]
            lights:
            - null
            - {ref: translation-2}
            morph_weights: [0, 0.25, 0.5]
            states:
            - {ref: material}
            geometry: {ref: left_arm-6}
- type: LodNode
  name: translation
  translation: [0.375, 1.75, 2.125]
  rotation: [0.875, 3.25, 1.75, 4]
  scale: [1.625, 0.75, 1.625]
  matrix: [[0.5, 2.625, 4, 0.5], [3, 1, 1.25, 2.25], [2, 0.125, 1.875, 3.25]]
  lights:
  - {ref: translation-2}
  - {ref: lift}
  measure: pixels
  units: node
  center: [0.5, 0.75, 0.125]
  ranges: [[0, 0.25], [0.5, 0.75], [1, 1.25], [1.5, 1.75]]
  user_data:
  - {ref: mass}
  - {ref: mass}
  states:
  - {ref: lift-3}
  children:
  - type: LodNode
    id: translation-8
    name: translation
    translation: [3.375, 2.75, 1.125]
    scale: [3.25, 3.375, 1.125]
    matrix: [[0.75, 1.125, 2.25, 3], [2, 1.875, 0.75, 0.125], [3.5, 3.125, 0.875, 2]]
    visible: false
    frustum_culled: false
    lights:
    - {ref: translation-2}
    match: all
    ranges: [[1, 0], [0, 1]]
    states:
    - {ref: alphateststate}
    - {ref: alphateststate}
    children:
    - type: Light
      id: translation-2
      name: translation
      translation: [1.5, 0.25, 0.125]
      rotation: [0.375, 2.375, 0.375, 3.25]
      scale: [1.875, 1.375, 2.125]
      matrix: [[1.375, 0.375, 0.625, 3.75], [1.375, 1.125, 2.125, 1.375], [3, 1.25, 0.125, 0.625]]
      frustum_culled: false
      lights:
      - null
      - null
      - null
      color: [3.75, 1.25, 4]
      ambient: [2, 1.625, 0.125]
      specular: [3.75, 4, 1.875]
      intensity: 2.375
      spot_angle: 1.125
      spot_exponent: 3.25
      children:
      - type: Lamp
        id: left_arm-4
        name: left arm
        translation: [0.75, 3.25, 0.75]
        rotation: [0.75, 2, 2.875, 2.625]
        scale: [0.375, 2.875, 0.625]
        matrix: [[0.125, 3, 0.5, 3.5], [2.25, 0.375, 4, 2.5], [1, 0.125, 3, 1.75]]
        lights:
        - null
        lumens: 2.5
        height: 2.125
        states:
        - {ref: lift-6}
        bulb: {ref: alphateststate}
  - type: Node
    id: node
    rotation: [2.5, 0.25, 3.625, 0.25]
    matrix: [[2.5, 2.625, 2.875, 2.75], [2.25, 3.375, 0.25, 3.625], [1.75, 3, 3.625, 2.375]]
    visible: false
    lights:
    - null
    - null
    states:
    - {ref: lift-6}
    - {ref: lift-6}
    controllers:
    - type: EulerController
      id: translation-9
      name: translation
      active: false
      start: 0.25
      end: 1.625
      phase: 1.5
      repeat: wrap
      wrap_end: hold
- type: Light
  id: lift
  name: lift
  translation: [1.5, 2, 3.125]
  rotation: [0.875, 1.375, 1.625, 3.625]
  scale: [0.875, 1.875, 2.375]
  visible: false
  lights:
  - {ref: translation-2}
  - null
  - {ref: lift}
  scope: listed
  ambient: [0, 0.25, 0.25]
  specular: [0, 1.125, 4]
  intensity: 2.5
  direction: [2.75, 2.625, 0.125]
  attenuation: [0, 1.125, 2.125]
  user_data:
  - {ref: mass}
  states:
  - {ref: material}
- type: IkJoint
  node: {ref: billboardnode}
  min: [3, 1.875, 0.875]
  user_data:
  - {ref: mass}
  - {ref: mass}
  - {ref: mass}
- type: IkController
  name: mass
  target: {ref: left_arm-12}
  start: 3.875
  end: 0.125
  phase: 3.875
  precision: float
  iterations: 2
  tolerance: 3.375
  root_first: true
  undo: [[0, 0.25], [0.5, 0.75]]
  user_data:
  - {ref: mass}
  - {ref: mass}
  joints:
  - type: IkJoint
    id: translation-10
    name: translation
    node: {ref: billboardnode}
    min: [0.375, 0.875, 1.25]
    max: [2.5, 1.375, 2.25]
  - {ref: translation-10}
  goals:
  - type: IkGoal
    name: translation
    effector: {ref: mass-7}
    at: {ref: billboardnode}
    point: [3.25, 0.75, 3.625]
    weight: 3.5
- type: FogState
  color: [3.125, 0.875, 3.5]
  start: 3.75
  end: 1.625
  density: 2.75
  radial: true
  relative: true
  user_data:
  - {ref: mass}
- type: FlipController
  name: translation
  start: 0.875
  end: 2
  phase: 1.625
  repeat: cycle
  wrap_end: hold
  interval: 0.375
  user_data:
  - {ref: mass}
  textures:
  - {ref: rendertexture}
  frames: {ref: mass-6}
- type: DitherState
  id: left_arm-12
  name: left arm
  override: true
  protect: true
- type: DepthState
  name: mass
  override: true
  protect: true
  test: false
  user_data:
  - {ref: mass}
- type: Cylinder
  name: left arm
  radius: 0.125
  height: 3.125
  taper: 2.375
  segments: 3
- type: Collapses
  user_data:
  - {ref: mass}
  - {ref: mass}
- type: Camera
  id: translation-5
  name: translation
  translation: [1.75, 0, 2.25]
  rotation: [2.5, 0.625, 4, 2]
  scale: [0.125, 3.375, 3.375]
  matrix: [[1.375, 0, 0.875, 2.125], [1.5, 4, 1, 3.875], [1.5, 2.625, 3, 1.625]]
  visible: false
  frustum_culled: false
  lights:
  - {ref: translation-2}
  - {ref: translation-2}
  projection: orthographic
  fov: 2.375
  height: 0.5
  aspect: 1.75
  near: 0
  far: 2.625
  forward: [1.5, 1.125, 1.375]
  up: [0, 0.75, 0.5]
  user_data:
  - {ref: mass}
  - {ref: mass}
  states:
  - {ref: lift-6}
  - {ref: lift-6}
  children:
  - type: SkyBox
    id: translation-11
    name: translation
    translation: [3.875, 0.5, 1.25]
    rotation: [1.75, 1, 3, 0.75]
    scale: [0.375, 1.125, 2.5]
    matrix: [[3.125, 0.5, 1.25, 0.25], [2.5, 2.875, 3.375, 3.75], [1.75, 1.5, 2.125, 0.25]]
    lights:
    - {ref: translation-2}
    - {ref: translation-2}
    states:
    - {ref: left_arm-5}
    - {ref: left_arm-5}
    - {ref: lift-4}
    texture: {ref: rendertexture}
- type: Box
  name: left arm
  size: [0.625, 3.125, 0.75]
  user_data:
  - {ref: mass}
- type: BlendState
  name: left arm
  override: true
  source: one_minus_src_color
  destination: dst_color
  equation: reverse_subtract
  user_data:
  - {ref: mass}
- {ref: left_arm-11}
- type: WaveController
  name: translation
  start: 2.875
  end: 3.625
  frequency: 3.5
  repeat: cycle
  wrap_end: hold
  field: lift
  shape: triangle
  amplitude: 3.875
  period: 2.5
  seed: 4
  undo: [[0, 0.25], [0.5, 0.75], [1, 1.25], [1.5, 1.75], [2, 2.25]]
  user_data:
  - {ref: mass}
- type: VertexGeometry
  name: left arm
  positions: [[0, 0.25, 0.5], [0.75, 1, 1.25], [1.5, 1.75, 2]]
  colors: [[0, 0.25, 0.5, 0.75], [1, 1.25, 1.5, 1.75], [2, 2.25, 2.5, 2.75]]
  uv0: [[0, 0.25], [0.5, 0.75], [1, 1.25]]
  uv1: [[1, 2], [1, 1], [2, 1]]
  sprites: [[0, 0.25], [0.5, 0.75], [1, 1.25]]
  indices: [[2, 0, 0], [1, 2, 1], [2, 1, 2]]
- {ref: mass}
- type: Uniform
  name: translation
  value: [3.625, 3.25, 3.5, 3.75]
- type: Torus
  name: left arm
  radius: 1.375
  tube_radius: 0.375
  segments: 4
  sides: 3
- {ref: left_arm-7}
- {ref: texture}
- type: SwitchNode
  name: lift
  translation: [3.375, 3.125, 2.125]
  rotation: [2.125, 2.375, 0.625, 2.125]
  scale: [3.875, 3.25, 1.375]
  matrix: [[1, 2.375, 0.75, 1.25], [3.5, 3.875, 2.125, 3.375], [1.25, 3.25, 1.125, 2.125]]
  visible: false
  lights:
  - {ref: translation-2}
  index: 3
  states:
  - type: DitherState
    id: mass-2
    name: mass
    override: true
    enabled: false
  controllers:
  - type: SpinController
    name: translation
    start: 1
    end: 2.625
    frequency: 0.5
    precision: float
    axis: [3.5, 1.75, 2.375]
    rate: 1.75
    undo: [[0, 0.25]]
- type: Sphere
  name: lift
  radius: 0.125
  segments: 3
  rings: 2
- type: SpecularState
  name: mass
  override: true
  enabled: false
- type: Specimen
  name: mass
  offset: 3
  mood: wild
  time: 1.5
  limit: 2.625
  mass: 0.375
  share: 1
  size: [0, 0.875]
  place: [0, 1.375, 1.875]
  color: [0.875, 3, 0.25, 0.875]
  turn: [3.75, 2, 2.75, 0.375]
  frame: [[0.375, 2.5, 1.5, 2.75], [3.75, 2.75, 0.75, 1.375], [1, 1.625, 4, 0]]
  label: left arm
  friend: {ref: translation-12}
  friends:
  - {ref: lift-7}
  - {ref: rendertexture}
  bytes: !!binary AAECAw==
  grid: [[0, 1], [2, 3], [4, 5], [6, 7], [8, 9]]
  indices: [0, 1]
  points: [0, 0.25]
  part: {ref: lift-6}
  parts:
  - {ref: mass-7}
  - {ref: translation-11}
- {ref: translation-4}
- type: Scene
  name: translation
  root: {ref: left_arm-3}
  clips:
  - {ref: mass-6}
  - {ref: clip}
  - {ref: translation-9}
- type: RoomGroup
  name: left arm
  translation: [3.25, 2, 3.625]
  rotation: [3, 2.75, 2.75, 2.25]
  scale: [3.75, 1.125, 0.25]
  matrix: [[1.375, 2.375, 1.375, 2.875], [2.75, 0.125, 2.5, 1.25], [3, 1, 2, 2.25]]
  lights:
  - {ref: translation-2}
  - {ref: translation-2}
  states:
  - {ref: lift-6}
- {ref: left_arm-5}
- type: Plane
  id: plane
  size: [0.375, 3.375]
  segments: 3
- type: PathController
  name: lift
  target: {ref: translation-3}
  active: false
  start: 2.625
  end: 2.625
  frequency: 2
  phase: 1.25
  repeat: cycle
  closed: true
  smooth: false
  speed: 2.5
  follow: false
  forward: [0.375, 1.125, 3.5]
  up: [0, 3.875, 1.875]
  path_up: [1.5, 1.5, 4]
  banking: 3.125
  max_bank: 3
  points: [[0, 0.25, 0.5], [0.75, 1, 1.25], [1.5, 1.75, 2], [2.25, 2.5, 2.75]]
  progress: {ref: mass-6}
- type: Particles
  name: mass
- type: ParticleController
  name: translation
  start: 1.75
  end: 3.75
  repeat: wrap
  wrap_end: hold
  precision: float
  rate: 0.375
  burst: 1
  emit_start: 3.625
  emit_end: 0
  emit_period: 4
  seed: 3
  lifetime: 1.25
  lifetime_spread: 0.75
  shape: sphere
  center: [1, 0.375, 0.5]
  extent: [2.25, 2.875, 0.75]
  direction: [2.375, 2.875, 0.375]
  cone: 0.875
  inner_cone: 2.25
  speed: 2
  speed_spread: 1
  gravity: [3.25, 2, 0.25]
  drag: 1.75
  size: 0.75
  size_spread: 0.375
  colors: [[0, 0.25, 0.5, 0.75], [1, 1.25, 1.5, 1.75]]
  sizes: [0, 0.25]
- type: PagedNode
  name: lift
  translation: [3.125, 0.375, 1.25]
  rotation: [1.125, 0.875, 0.125, 3.875]
  scale: [0.25, 1.5, 1.25]
  matrix: [[3.5, 2.125, 0.25, 2.875], [1.625, 3.25, 1, 1.75], [1.625, 0.875, 0, 2.5]]
  visible: false
  frustum_culled: false
  lights:
  - {ref: translation-2}
  - {ref: translation-2}
  - {ref: translation-2}
  - null
  measure: pixels
  squared: true
  radius: 3.375
  states:
  - {ref: lift-4}
  - {ref: material}
  - {ref: lift-4}
  - {ref: mass-2}
- type: OrderState
  id: translation-12
  name: translation
  override: true
  layer: 1
  sorted: false
  controllers:
  - type: Mixer
    name: translation
    end: 2.5
    frequency: 0.25
    phase: 0.875
    repeat: wrap
    precision: float
    layers:
    - {ref: left_arm-10}
- type: MirrorNode
  name: left arm
  translation: [1.5, 3.625, 3.875]
  rotation: [2.125, 4, 3.5, 3.625]
  scale: [2.375, 0.125, 2.375]
  matrix: [[0.875, 0.25, 0.625, 3.625], [1.75, 1.25, 3.25, 3.625], [1.5, 3.25, 2.125, 3.375]]
  lights:
  - {ref: translation-2}
  - {ref: translation-2}
  normal: [3, 4, 0.875]
  reflectance: 0.875
  states:
  - {ref: material}
  - {ref: lift-6}
  controllers:
  - type: IkController
    id: lift-7
    name: lift
    active: false
    start: 1.875
    end: 3.625
    frequency: 1.875
    phase: 0.625
    wrap_end: hold
    iterations: 2
    tolerance: 2.875
    root_first: true
    undo: [[2, 1], [2, 1]]
  - type: LookAtController
    name: mass
    start: 0
    end: 1
    frequency: 0
    phase: 1.375
    wrap_end: hold
    precision: float
    point: [3.375, 3.125, 1.375]
    up: [2.625, 0.625, 2.5]
    undo: [[0, 0.25]]
- {ref: translation-8}
- type: FlipController
  name: mass
  active: false
  start: 2.75
  frequency: 1.125
  phase: 0.625
  repeat: wrap
  wrap_end: hold
  precision: float
- type: Collapses
  name: translation
  order: [0, 1, 2]
- {ref: alphateststate}
