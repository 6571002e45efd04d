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
  enabled: false
  user_data:
  - type: UserData
    id: mass
    name: mass
    text: left arm
    link: {ref: uniform}
    numbers: [[0, 0.25, 0.5], [0.75, 1, 1.25]]
    bytes: !!binary AAA=
- type: WaveController
  name: mass
  start: 0
  end: 3.625
  frequency: 3.25
  repeat: cycle
  wrap_end: hold
  precision: float
  field: translation
  shape: square
  amplitude: 2
  offset: 1.375
  period: 3.25
  seed: 3
  undo: [[2, 1]]
  user_data:
  - {ref: mass}
- type: VertexGeometry
  name: lift
  primitive: points
  positions: [[0, 0.25, 0.5], [0.75, 1, 1.25], [1.5, 1.75, 2], [2.25, 2.5, 2.75]]
  colors:
  - [0, 0.25, 0.5, 0.75]
  - [1, 1.25, 1.5, 1.75]
  - [2, 2.25, 2.5, 2.75]
  - [3, 3.25, 3.5, 3.75]
  uv0: [[0, 0], [2, 2], [0, 0], [2, 2]]
  sprites: [[0, 0.25], [0.5, 0.75], [1, 1.25], [1.5, 1.75]]
  user_data:
  - type: UserData
    id: lift
    name: lift
    text: translation
    link: {ref: specularstate}
    numbers: [0, 0.25]
  - {ref: lift}
- type: VertexColorState
  override: true
  mode: emissive
  user_data:
  - {ref: mass}
  - {ref: mass}
  - {ref: lift}
- type: Uniform
  id: uniform
  user_data:
  - {ref: lift}
- type: Torus
  radius: 0.625
  tube_radius: 4
  segments: 3
  sides: 3
  user_data:
  - {ref: lift}
  - {ref: lift}
- type: TextureState
  name: left arm
  protect: true
  stage: decal
  wrap_u: mirror
  min_filter: nearest
  mipmap: none
  offset: [0.75, 3.5]
  scale: [3.75, 1]
  center: [2.125, 2.5]
  order: move_turn_scale
  user_data:
  - {ref: lift}
  texture:
    type: Texture
    name: left arm
    path: lift
    width: 2
    height: 1
    encoded: !!binary AAECAw==
    user_data:
    - {ref: lift}
    - {ref: lift}
    - {ref: lift}
    - {ref: lift}
- type: SwitchNode
  name: mass
  translation: [0.375, 0.375, 1.25]
  rotation: [1.875, 2.375, 3.625, 0]
  scale: [3.625, 2.125, 0]
  matrix: [[0.375, 1.25, 1.5, 2.75], [3, 3.125, 2.5, 2.125], [2.875, 1.875, 2.125, 3.375]]
  index: 4
  user_data:
  - {ref: lift}
  states:
  - type: Program
    id: program
    override: true
    vertex: left arm
    fragment: translation
  children:
  - type: Mesh
    name: translation
    translation: [3.5, 2.125, 0.125]
    rotation: [0.75, 2.875, 0.375, 2.25]
    scale: [2.125, 1.5, 2.875]
    matrix: [[2.125, 3.75, 2.5, 2.125], [1.125, 0.25, 2.625, 3.75], [0, 3.375, 0, 3.125]]
    visible: false
    lights:
    - {ref: mass-2}
    morph_weights: [0, 0.25]
    user_data:
    - {ref: lift}
    states:
    - type: SpecularState
      id: specularstate
      override: true
    - type: ShadeState
      id: mass-3
      name: mass
      override: true
      protect: true
      flat: true
    geometry:
      type: Sphere
      name: translation
      segments: 3
    skin:
      type: Skin
      id: translation
      name: translation
      bones:
      - {ref: left_arm}
      root: {ref: mass-4}
      shape: {ref: left_arm-2}
      root_to_shape: [[0.5, 3.125, 2.25, 2.625], [3.875, 0.125, 0.625, 2.625], [1.875, 3.625,
          0.25, 2.875]]
      inverse_binds: [[1, 0, 0, 1, 2, 2, 0, 0, 2, 1, 2, 1]]
    controllers:
    - type: EulerController
      name: translation
      target: {ref: ikgoal}
      active: false
      start: 1.375
      end: 1.625
      frequency: 0.875
      phase: 3.5
      precision: float
      user_data:
      - {ref: lift}
      x:
        type: KeyframeController
        id: translation-2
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
      z: {ref: translation-2}
    children:
    - type: Room
      id: translation-3
      name: translation
      translation: [3, 1.875, 2]
      scale: [0, 1.25, 1.875]
      matrix: [[2.375, 1.875, 3.625, 3.25], [0.875, 0, 2.75, 0.25], [4, 3.375, 3.625, 1.5]]
      visible: false
      frustum_culled: false
      lights:
      - {ref: mass-2}
      size: [0, 1.5, 1.125]
      planes:
      - [2, 0, 2, 0]
      - [0, 2, 0, 1]
      - [2, 1, 1, 0]
      - [1, 2, 0, 1]
      states:
      - {ref: program}
      controllers:
      - type: Mixer
        name: lift
        target: {ref: left_arm-3}
        start: 0.625
        end: 3
        phase: 3.75
        repeat: cycle
        wrap_end: hold
        undo: [[0, 0.25], [0.5, 0.75], [1, 1.25], [1.5, 1.75]]
        layers:
        - type: Layer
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
          clip: {ref: clip}
      - type: PathController
        id: mass-5
        name: mass
        target: {ref: translation-4}
        active: false
        start: 1.625
        end: 3.5
        wrap_end: hold
        smooth: false
        speed: 3
        follow: false
        up: [1.25, 1.5, 0]
        path_up: [3.875, 0.875, 2.375]
        banking: 3.5
        max_bank: 3.25
        points: [[0, 0.25, 0.5], [0.75, 1, 1.25]]
        progress: {ref: translation-2}
      - type: RollController
        name: translation
        target: {ref: left_arm}
        end: 0.5
        frequency: 1.375
        phase: 4
        wrap_end: hold
        axis: [1, 0.375, 0.5]
        undo: [[0, 0.25], [0.5, 0.75], [1, 1.25], [1.5, 1.75]]
        angle: {ref: translation-2}
      children:
      - type: Node
        id: left_arm-4
        name: left arm
        translation: [0.375, 2.5, 3.25]
        rotation: [1.875, 0.625, 2.375, 2.25]
        scale: [0.625, 1.375, 2]
        matrix: [[0, 2.875, 3.125, 3.25], [2.125, 0.5, 4, 1.375], [0.875, 0.5, 2.625, 2]]
        frustum_culled: false
        lights:
        - {ref: mass-2}
        states:
        - type: CullState
          id: cullstate
          override: true
          faces: front
          flip_normals: false
      - type: Light
        id: mass-2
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
        - type: DepthState
          name: mass
          override: true
          test: false
          write: false
          compare: equal
        controllers:
        - type: EulerController
          name: translation
          start: 3.75
          end: 1.5
          frequency: 1.5
          phase: 0.75
          repeat: cycle
        children:
        - type: ClodMesh
          id: lift-2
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
          - type: BlendState
            id: left_arm-5
            name: left arm
            override: true
            protect: true
            enabled: false
            sorted: false
            source: one_minus_src_alpha
          geometry:
            type: Box
            id: mass-6
            name: mass
            size: [2.75, 1.5, 1.5]
          controllers:
          - type: Clip
            id: clip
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
            projection: orthographic
            fov: 3.75
            height: 3.625
            aspect: 1.375
            near: 0.375
            far: 1.25
            forward: [2.5, 1, 3.375]
            up: [1.125, 2.125, 2]
            states:
            - type: AlphaTestState
              id: alphateststate
              override: true
              compare: less_equal
            - {ref: alphateststate}
            - {ref: alphateststate}
            children:
            - type: BspNode
              id: mass-4
              name: mass
              translation: [3.625, 1.5, 1]
              scale: [1.125, 3.5, 1.625]
              matrix: [[0.875, 1.75, 0.25, 3.5], [3.125, 2.875, 4, 3.875], [2, 1.625, 3.75,
                  3.625]]
              lights:
              - null
              normal: [2.375, 1.75, 1]
              states:
              - {ref: left_arm-5}
              children:
              - type: BillboardNode
                id: billboardnode
                translation: [0.75, 3.5, 3]
                rotation: [2.375, 0.875, 1, 1.625]
                scale: [1.125, 1.25, 0.875]
                matrix: [[2.125, 3.75, 2.5, 3.75], [3.125, 4, 1.625, 1.125], [2.75, 2, 3.75,
                    3.875]]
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
          matrix: [[1.375, 2, 3.375, 0.75], [3.75, 1.75, 0.125, 3.25], [0.75, 1.625, 0.125,
              1.5]]
          frustum_culled: false
          lights:
          - null
          lumens: 0.375
          height: 2.625
          shade: glass
          states:
          - {ref: alphateststate}
          - {ref: alphateststate}
          bulb:
            type: DitherState
            id: mass-7
            name: mass
            override: true
            enabled: false
- type: StencilState
  override: true
  protect: true
  compare: greater
  reference: 3
  write_mask: 1
  on_depth_fail: decrement
  on_pass: invert
  user_data:
  - {ref: lift}
- type: SpinController
  active: false
  start: 1.375
  end: 2.625
  frequency: 3.625
  precision: float
  axis: [3.375, 0.25, 2.125]
  rate: 0
  undo: [[0, 1]]
  user_data:
  - {ref: lift}
- type: Sphere
  name: lift
  segments: 3
  rings: 2
  user_data:
  - {ref: lift}
  - {ref: lift}
  - {ref: lift}
- type: SpecularState
  name: lift
  override: true
  protect: true
  enabled: false
  user_data:
  - {ref: lift}
  - {ref: lift}
  - {ref: lift}
- type: Specimen
  name: mass
  flag: true
  offset: 4
  count: 3
  mood: "null"
  time: 1
  mass: 3.375
  share: 1
  place: [4, 1.625, 3.625]
  color: [2.5, 2.5, 0.125, 0]
  turn: [1.375, 2.375, 0.625, 1]
  label: mass
  friend: {ref: lift-3}
  friends:
  - {ref: rendertexture}
  bytes: !!binary AAE=
  grid: !!binary AA==
  indices: [0]
  points: [0]
  samples: [[0, 2, 0]]
  part:
    type: Box
    name: mass
    size: [3.5, 0.875, 1.25]
    user_data:
    - {ref: lift}
- type: SkyBox
  name: mass
  translation: [0.375, 1.75, 2.5]
  rotation: [2, 1.75, 2.75, 3.375]
  scale: [0.125, 3.25, 0.5]
  matrix: [[1.375, 0.375, 0.125, 3], [3.25, 1.375, 2.375, 2.75], [3.625, 1.125, 1.75, 1.125]]
  visible: false
  frustum_culled: false
  lights:
  - {ref: mass-2}
  states:
  - type: DepthState
    name: translation
    compare: greater_equal
    user_data:
    - {ref: lift}
    - {ref: lift}
    - {ref: lift}
    - {ref: lift}
  texture:
    type: RenderTexture
    id: rendertexture
    path: mass
    width: 1
    camera: {ref: camera}
    background: [3.625, 3.25, 1.125]
    encoded: !!binary AAECAw==
- type: Skin
  name: left arm
  bones:
  - {ref: lift-4}
  - {ref: lift-5}
  - null
  root: {ref: lamp}
  shape: {ref: lift-2}
  root_to_shape: [[2, 3.125, 0, 1.625], [4, 1, 1.5, 3.375], [1.75, 0.25, 0.75, 0]]
  user_data:
  - {ref: lift}
- type: ShadowNode
  name: lift
  translation: [1.375, 3.625, 1.625]
  rotation: [1.125, 3.875, 0.125, 2.875]
  scale: [1.625, 1, 0.5]
  matrix: [[0.75, 2.375, 3.125, 1.625], [0, 3.875, 3.75, 1.125], [2.125, 2.375, 0.5, 0.375]]
  visible: false
  frustum_culled: false
  lights:
  - {ref: translation-5}
  normal: [0.875, 2, 3.375]
  color: [0.375, 3, 2.75, 1.625]
  light: {ref: translation-5}
  casters:
  - {ref: billboardnode}
  states:
  - type: WireframeState
    name: left arm
    override: true
    protect: true
    enabled: false
    user_data:
    - {ref: lift}
    - {ref: lift}
    - {ref: lift}
- type: ShadeState
  name: lift
  override: true
- type: Scene
  name: translation
  user_data:
  - {ref: lift}
  root: {ref: lamp}
  clips:
  - {ref: lift-6}
- type: RoomGroup
  name: translation
  translation: [0.375, 0.5, 4]
  rotation: [3.875, 2.125, 3.75, 3.375]
  scale: [1.125, 1.625, 1.125]
  matrix: [[3.375, 0.75, 0.125, 3.875], [3.5, 1, 1.125, 0.875], [3.375, 1.375, 1.375, 3.875]]
  frustum_culled: false
  lights:
  - {ref: translation-5}
  - {ref: translation-5}
  user_data:
  - {ref: lift}
  - {ref: lift}
  states:
  - type: BlendState
    name: translation
    enabled: false
    sorted: false
    source: src_color
    destination: dst_color
    equation: subtract
    user_data:
    - {ref: lift}
- type: Room
  id: mass-8
  name: mass
  translation: [2.625, 3.75, 3]
  rotation: [0.25, 0.625, 2.5, 3.875]
  scale: [1.875, 1.875, 1.5]
  matrix: [[3, 0.625, 1.125, 1.625], [1.125, 1.25, 0, 2.5], [3, 2.375, 1, 1.25]]
  frustum_culled: false
  lights:
  - {ref: mass-2}
  - {ref: translation-5}
  size: [3.75, 2.625, 3.125]
  planes: [[0, 0.25, 0.5, 0.75], [1, 1.25, 1.5, 1.75], [2, 2.25, 2.5, 2.75]]
  user_data:
  - {ref: lift}
  - {ref: lift}
  states:
  - {ref: program}
  - type: VertexColorState
    id: vertexcolorstate
    protect: true
    emissive_only: true
    user_data:
    - {ref: lift}
  controllers:
  - type: IkController
    name: mass
    target: {ref: mass-5}
    active: false
    start: 2.875
    end: 2.5
    phase: 2
    wrap_end: hold
    precision: float
    root_first: true
    undo: [[0, 0.25], [0.5, 0.75], [1, 1.25], [1.5, 1.75]]
    user_data:
    - {ref: lift}
    - {ref: lift}
    - {ref: lift}
    joints:
    - type: IkJoint
      name: mass
      node: {ref: billboardnode}
      min: [1.375, 2.5, 0.25]
      max: [1.5, 1.5, 2.5]
    goals:
    - type: IkGoal
      id: translation-6
      name: translation
      effector: {ref: billboardnode}
      at: {ref: billboardnode}
      point: [0.25, 3.75, 3.375]
      weight: 2.25
    - {ref: translation-6}
    - {ref: translation-6}
    - {ref: translation-6}
  - type: RollController
    name: translation
    target: {ref: lift-7}
    active: false
    start: 2.125
    end: 1.5
    frequency: 1.25
    phase: 2.625
    repeat: cycle
    wrap_end: hold
    precision: float
    axis: [2.375, 3.625, 2.375]
    undo: [[0, 2], [2, 0], [2, 1], [0, 0]]
    angle:
      type: KeyframeController
      name: translation
      active: false
      start: 1.25
      end: 0.5
      frequency: 2.75
      phase: 2.375
      repeat: cycle
      precision: float
      field: translation
      interpolation: bspline
      easing: back
      ease: in
      step_at: middle
      short_arc: false
      clamp_weights: true
      incoming: [[2, 1, 1, 1], [2, 2, 1, 0]]
      outgoing: [[0, 0.25], [0.5, 0.75]]
      tcb: [[2, 1, 2], [2, 2, 2]]
      user_data:
      - {ref: lift}
      - {ref: lift}
- type: Program
  name: translation
  protect: true
  vertex: translation
  fragment: translation
  user_data:
  - {ref: lift}
  - {ref: lift}
  - {ref: lift}
  uniforms:
  - type: Uniform
    id: lift-7
    name: lift
    value: [2, 3.125, 2.5, 2.125]
- type: Portal
  name: mass
  translation: [1.625, 0.125, 1.5]
  rotation: [1.125, 3.125, 1, 3.75]
  matrix: [[0.875, 1.125, 0, 1.25], [1, 3.125, 3, 2.25], [2.75, 1.25, 2.75, 1.375]]
  frustum_culled: false
  lights:
  - null
  to: {ref: translation-3}
  points: [[0, 0.25, 0.5]]
  user_data:
  - {ref: lift}
  states:
  - {ref: cullstate}
- type: Plane
  name: mass
  size: [3.125, 0]
  segments: 2
  user_data:
  - {ref: lift}
  - {ref: lift}
- type: PathController
  name: mass
  target: {ref: left_arm}
  active: false
  start: 2.5
  end: 3.75
  frequency: 0.125
  phase: 1.25
  wrap_end: hold
  precision: float
  speed: 3.25
  follow: false
  forward: [2.25, 1.125, 1.25]
  up: [1.875, 1.125, 3.125]
  banking: 3.125
  max_bank: 0.875
  points: [[0, 0.25, 0.5], [0.75, 1, 1.25]]
  user_data:
  - {ref: lift}
  progress: {ref: translation-2}
- type: Particles
  user_data:
  - {ref: lift}
- type: ParticleController
  name: mass
  start: 0.875
  end: 2.125
  frequency: 0.625
  phase: 0.375
  repeat: cycle
  rate: 1.625
  burst: 3
  emit_start: 0.125
  max_count: 3
  lifetime: 0.125
  lifetime_spread: 0.375
  center: [2.875, 3.875, 1.375]
  extent: [0, 1.5, 2.625]
  direction: [2.75, 2.875, 2.625]
  cone: 1.875
  speed_spread: 1.375
  drag: 2
  spin: 0.375
  spin_spread: 1.375
  size: 1.625
  colors: [[0, 0.25, 0.5, 0.75]]
  sizes: [1]
- type: PagedNode
  name: mass
  rotation: [3.25, 0.375, 0.375, 1.25]
  scale: [4, 0.625, 1.375]
  matrix: [[2.5, 3.5, 1.75, 3.125], [0.875, 0.125, 2.75, 0.5], [0.875, 2.375, 4, 0.875]]
  visible: false
  frustum_culled: false
  lights:
  - {ref: mass-2}
  - {ref: translation-5}
  units: node
  match: last
  center: [1.125, 2.5, 0.5]
  radius: 0.875
  ranges: [[0, 2], [2, 1], [2, 1], [2, 1]]
  states:
  - type: TextureState
    id: translation-7
    name: translation
    stage: cube
    tint: [3.5, 0.625, 3.5]
    apply: decal
    uv_set: 1
    wrap_u: mirror
    min_filter: nearest
    mipmap: nearest
    offset: [2.625, 0.375]
    scale: [1.875, 0.5]
    rotation: 0.5
    center: [0.5, 1.25]
    order: scale_move_turn
    texture:
      type: RenderTexture
      id: translation-8
      name: translation
      path: mass
      width: 4
      camera: {ref: camera}
      background: [4, 0, 4]
      encoded: !!binary AgEC
- type: Page
  name: mass
  rotation: [1.25, 3.875, 3.125, 3.375]
  scale: [0, 4, 3.375]
  matrix: [[1.625, 2.375, 0.375, 2.25], [1, 0.25, 3, 2.5], [1.625, 2, 3.125, 3.5]]
  visible: false
  lights:
  - null
  file: left arm
  user_data:
  - {ref: lift}
  states:
  - {ref: specularstate}
- type: OrderState
  name: lift
  override: true
  protect: true
  layer: 3
  sorted: false
  user_data:
  - {ref: lift}
  controllers:
  - type: Clip
    id: lift-6
    name: lift
    target: {ref: translation-7}
    active: false
    start: 2.5
    end: 1
    frequency: 3.375
    repeat: cycle
    precision: float
    user_data:
    - {ref: lift}
    - {ref: lift}
    events:
    - type: ClipEvent
      id: lift-8
      name: lift
      time: 0.5
- type: OffsetState
  name: mass
  override: true
  factor: 0.25
  user_data:
  - {ref: lift}
  - {ref: lift}
- type: Node
  id: lift-3
  name: lift
  translation: [0, 3.75, 1.625]
  rotation: [1.625, 2.375, 3.875, 3]
  scale: [0.375, 1.25, 3.5]
  matrix: [[3.5, 0.5, 2.75, 0.375], [1.875, 2.625, 1.75, 1.125], [2.125, 3.875, 0, 0.25]]
  visible: false
  frustum_culled: false
  lights:
  - {ref: translation-5}
  states:
  - type: AlphaTestState
    name: translation
    protect: true
    enabled: false
    threshold: 0.375
    user_data:
    - {ref: lift}
  controllers:
  - type: Mixer
    target: {ref: left_arm-5}
    start: 0
    end: 1.125
    frequency: 2.75
    phase: 3.375
    wrap_end: hold
    user_data:
    - {ref: lift}
    layers:
    - type: Layer
      mode: add
      weight: 2.75
      mask:
      - null
      - {ref: left_arm-4}
      - {ref: lift-9}
      since: 3.625
      offset: 1.75
      speed: 2
      fade_start: 2
      fade_duration: 2.875
      fade_from: 1.75
      fade_to: 2.75
      events_until: 3.5
      user_data:
      - {ref: lift}
- type: MirrorNode
  name: left arm
  translation: [1.875, 2, 0.25]
  rotation: [3.125, 0.75, 2.5, 1.75]
  scale: [3.5, 3, 0.5]
  frustum_culled: false
  lights:
  - {ref: mass-2}
  - {ref: translation-5}
  normal: [1.5, 2.375, 2.25]
  reflectance: 0.375
  user_data:
  - {ref: lift}
  children:
  - type: Lamp
    id: lift-4
    name: lift
    rotation: [3.5, 1.875, 2, 1.125]
    matrix: [[1.125, 4, 2.375, 2], [2.75, 2.625, 0.125, 3.125], [2.375, 1.375, 1.375, 2.625]]
    frustum_culled: false
    lights:
    - {ref: mass-2}
    lumens: 1.875
    height: 2.875
    user_data:
    - {ref: lift}
    - {ref: lift}
    - {ref: lift}
    - {ref: lift}
    states:
    - {ref: translation-7}
    - type: FogState
      name: lift
      override: true
      color: [2.625, 3.125, 1]
      start: 0.375
      end: 0.125
      density: 2.25
      user_data:
      - {ref: lift}
      - {ref: lift}
    - type: Material
      id: left_arm-3
      name: left arm
      diffuse: [3.375, 2.75, 1.125, 2.25]
      shininess: 1.125
      opacity: 0.75
    bulb: {ref: translation-7}
    children:
    - type: BillboardNode
      scale: [1.625, 1.25, 0.25]
      matrix: [[3.625, 2.25, 1.625, 0.125], [0.25, 1.375, 2.375, 1.875], [0, 2.25, 0.375, 2.75]]
      lights:
      - {ref: mass-2}
      - {ref: mass-2}
      mode: axis
      axis: [0.875, 2.875, 0.25]
      user_data:
      - {ref: lift}
      - {ref: lift}
- type: Material
  name: left arm
  diffuse: [1.75, 2.375, 2.125, 1.375]
  specular: [0.625, 3, 3.125]
  emissive: [0.875, 3.625, 1.125]
  shininess: 3.125
  opacity: 0.125
  lit: false
  user_data:
  - {ref: lift}
- type: LookAtController
  name: lift
  target: {ref: left_arm}
  start: 1.75
  end: 3.25
  frequency: 1.5
  repeat: wrap
  at: {ref: mass-2}
  point: [2.25, 2.875, 2.125]
  forward: [3.25, 3.75, 0.25]
  up: [3.625, 2, 2]
  undo: [[0, 0.25], [0.5, 0.75], [1, 1.25], [1.5, 1.75], [2, 2.25]]
- type: LodNode
  name: left arm
  translation: [2, 2.25, 0.25]
  scale: [1.5, 1.25, 2]
  lights:
  - {ref: translation-5}
  - {ref: translation-5}
  - {ref: translation-5}
  measure: plane
  match: all
  center: [1.875, 2.5, 1.25]
  ranges: [[1, 0], [2, 0], [1, 0]]
  user_data:
  - {ref: lift}
  - {ref: lift}
  - {ref: lift}
  states:
  - {ref: vertexcolorstate}
  - {ref: left_arm-3}
  - {ref: mass-3}
- type: Light
  id: translation-5
  name: translation
  translation: [2.625, 4, 0.5]
  rotation: [0, 0.125, 0.5, 3.875]
  scale: [2.75, 1.625, 0.875]
  matrix: [[2.5, 1.25, 1, 3.5], [2, 2.25, 1.75, 3.875], [3.125, 2.625, 3, 2.875]]
  frustum_culled: false
  lights:
  - null
  - {ref: mass-2}
  scope: listed
  color: [1.375, 0.625, 3.625]
  ambient: [0.25, 3.625, 0.375]
  specular: [0.5, 2, 1.625]
  intensity: 1.25
  direction: [0.125, 0, 1.625]
  attenuation: [1.25, 0.875, 3.125]
  spot_angle: 1.375
  states:
  - {ref: mass-7}
  - type: OffsetState
    override: true
    protect: true
    factor: 2
    units: 0.125
  - {ref: translation-7}
  children:
  - type: ClodMesh
    name: lift
    translation: [2.75, 0.75, 1.625]
    rotation: [0.125, 2.5, 1.875, 0.875]
    scale: [3.125, 1.625, 0.125]
    matrix: [[2.125, 1.25, 0.375, 0.875], [2.125, 1.5, 2.125, 3.625], [1.25, 2.75, 2.625, 1.125]]
    frustum_culled: false
    lights:
    - {ref: mass-2}
    pixel_error: 1.125
    step: 4
    morph_weights: [0, 2]
    user_data:
    - {ref: lift}
    states:
    - type: StencilState
      id: stencilstate
      override: true
      enabled: false
      compare: not_equal
      reference: 2
      mask: 1
      write_mask: 0
      on_fail: zero
      on_pass: zero
    skin: {ref: translation}
    collapses:
      type: Collapses
      name: translation
      order: [0, 1, 2]
    children:
    - type: RoomGroup
      name: lift
      translation: [2.375, 1, 2.5]
      rotation: [4, 1.5, 3.75, 3.75]
      scale: [3.25, 0.875, 0]
      matrix: [[2.625, 1.125, 2, 2.625], [1.125, 3.75, 3.625, 2.5], [0.375, 3.625, 2.75, 3.5]]
      visible: false
      frustum_culled: false
      lights:
      - {ref: mass-2}
      states:
      - {ref: left_arm-3}
      - {ref: cullstate}
      children:
      - type: Page
        id: mass-9
        name: mass
        translation: [3, 4, 0.875]
        scale: [2.375, 3.125, 0.25]
        matrix: [[4, 1.375, 0.5, 1.375], [3.625, 2.125, 0.25, 1.125], [0.375, 0.125, 1.5, 1.125]]
        frustum_culled: false
        lights:
        - null
        file: lift
        states:
        - {ref: left_arm-3}
        children:
        - type: Mesh
          id: left_arm
          name: left arm
          translation: [1, 0.5, 2]
          rotation: [1.25, 2, 2.375, 3.625]
          scale: [3.125, 1.125, 2.625]
          matrix: [[0.125, 2.375, 4, 2.875], [1.875, 2.75, 1.625, 2], [1.875, 2.625, 3.125,
              2.5]]
          lights:
          - {ref: mass-2}
          - {ref: mass-2}
          - null
          - {ref: mass-2}
          morph_weights: [0, 0.25, 0.5, 0.75]
          states:
          - {ref: left_arm-3}
          - {ref: left_arm-3}
          geometry: {ref: mass-6}
    - type: SwitchNode
      name: translation
      translation: [2.625, 2, 1.5]
      rotation: [1, 0.625, 3.125, 2.125]
      scale: [1.75, 0.875, 3.625]
      matrix: [[1.5, 0.875, 1, 0.5], [0.125, 4, 0.125, 1.25], [1.75, 3.75, 1.5, 0.75]]
      frustum_culled: false
      lights:
      - {ref: mass-2}
      - {ref: mass-2}
      index: 1
      states:
      - {ref: cullstate}
      controllers:
      - type: SpinController
        name: translation
        target: {ref: translation-5}
        end: 1.25
        frequency: 3.625
        axis: [1, 3.25, 2.25]
        rate: 2
- type: IkJoint
  node: {ref: lift-9}
  max: [3.625, 1.75, 1.625]
  user_data:
  - {ref: lift}
  - {ref: lift}
- type: IkGoal
  id: ikgoal
  effector: {ref: billboardnode}
  at: {ref: mass-9}
  point: [1.625, 1.875, 0]
  weight: 3.875
  user_data:
  - {ref: lift}
- type: FlipController
  name: left arm
  active: false
  start: 1
  frequency: 1.5
  phase: 3.875
  wrap_end: hold
  interval: 0.375
  user_data:
  - {ref: lift}
  textures:
  - {ref: translation-8}
- type: DitherState
  name: mass
  user_data:
  - {ref: lift}
  - {ref: lift}
- type: Cylinder
  radius: 2.375
  taper: 3.875
  segments: 4
  user_data:
  - {ref: lift}
- type: CullState
  name: mass
  override: true
  faces: front
  user_data:
  - {ref: lift}
  - {ref: lift}
  - {ref: lift}
  - {ref: lift}
- type: Collapses
  name: mass
  order: [0, 1]
  user_data:
  - {ref: lift}
  - {ref: lift}
- type: ClipEvent
  time: 2.875
  user_data:
  - {ref: lift}
- type: Camera
  name: left arm
  translation: [1, 1.625, 0.5]
  rotation: [0.875, 0.875, 3.375, 3.625]
  matrix: [[3.625, 3.5, 2.375, 0.625], [2.625, 1.375, 3.625, 3.625], [2, 2.75, 2.875, 2.375]]
  visible: false
  lights:
  - null
  fov: 0
  height: 4
  aspect: 2.75
  near: 2.75
  far: 1.875
  up: [3.5, 0.75, 1]
  user_data:
  - {ref: lift}
  states:
  - {ref: program}
  children:
  - type: ShadowNode
    name: translation
    rotation: [2.625, 2.125, 2.125, 2.625]
    scale: [0, 0, 3.875]
    matrix: [[0.25, 1.5, 2.875, 1.875], [3.75, 1.875, 3, 1.625], [3, 3.75, 1, 0.5]]
    visible: false
    frustum_culled: false
    lights:
    - {ref: mass-2}
    - {ref: mass-2}
    normal: [0.125, 1.625, 1.625]
    color: [0.125, 2.125, 2.625, 2]
    light: {ref: mass-2}
    casters:
    - null
    states:
    - {ref: cullstate}
    children:
    - type: Portal
      id: left_arm-2
      name: left arm
      matrix: [[2.25, 0.75, 1.875, 3.875], [1.875, 0.375, 2.625, 0.125], [0.625, 3.875, 1, 1.625]]
      frustum_culled: false
      lights:
      - {ref: mass-2}
      - {ref: mass-2}
      to: {ref: mass-8}
      open: false
- type: BspNode
  name: mass
  translation: [3.125, 3.875, 2.5]
  rotation: [3.5, 0.375, 1.625, 0.25]
  scale: [2.625, 0, 2.625]
  lights:
  - {ref: mass-2}
  normal: [1.375, 3.625, 0.25]
  offset: 0.75
  user_data:
  - {ref: lift}
  children:
  - type: SkyBox
    id: lift-5
    name: lift
    translation: [1.75, 3.375, 3.875]
    rotation: [1.25, 0.625, 0.875, 2.375]
    scale: [4, 3.125, 0]
    matrix: [[0.5, 3.5, 3.25, 0.875], [0.75, 0.625, 4, 0.25], [2.75, 0.375, 3.25, 3.125]]
    visible: false
    frustum_culled: false
    lights:
    - {ref: mass-2}
    - {ref: mass-2}
    states:
    - {ref: left_arm-3}
    texture: {ref: translation-8}
- type: WaveController
  name: translation
  start: 1.875
  end: 2.125
  phase: 3.75
  repeat: wrap
  precision: float
  field: left arm
  amplitude: 1.5
  offset: 0.875
  period: 2.625
  seed: 1
  undo: [[1, 0], [0, 2], [2, 1]]
- type: VertexGeometry
  name: lift
  positions: [[0, 0.25, 0.5], [0.75, 1, 1.25], [1.5, 1.75, 2]]
  normals: [[0, 0.25, 0.5], [0.75, 1, 1.25], [1.5, 1.75, 2]]
  uv0: [[0, 0.25], [0.5, 0.75], [1, 1.25]]
  sprites: [[2, 2], [1, 2], [0, 2]]
  user_data:
  - {ref: lift}
- {ref: lift}
- type: Torus
  name: lift
  radius: 3
  tube_radius: 1.75
  segments: 3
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
- type: Texture
  name: translation
  path: translation
  width: 4
  height: 1
  encoded: !!binary AAEC
- {ref: stencilstate}
- type: Specimen
  name: translation
  flag: true
  offset: 1
  count: 2
  time: 1.75
  limit: 0.625
  mass: 0
  size: [1.5, 0.625]
  place: [1.875, 2, 0.375]
  color: [1.375, 0.875, 0.5, 1.125]
  turn: [2.625, 1.75, 2, 0.75]
  frame: [[3.5, 4, 2.375, 0.75], [3.5, 0.25, 3.25, 2.5], [3.375, 2.125, 3.875, 3]]
  label: mass
  friend: {ref: left_arm-2}
  friends:
  - null
  - {ref: mass-2}
  bytes: !!binary AAECAQ==
  grid: [[0, 1, 2, 3], [4, 5, 6, 7]]
  indices: [0, 1]
  points: [0, 0.25]
  samples: [[0, 1, 2], [2, 0, 2]]
  part: {ref: mass-4}
  parts:
  - {ref: billboardnode}
- type: Scene
  name: left arm
  up: z
  root: {ref: lamp}
- type: Plane
  name: translation
  size: [0.5, 2.125]
- type: Particles
  name: mass
- type: ParticleController
  name: left arm
  active: false
  start: 1.125
  frequency: 0.125
  phase: 0.125
  precision: float
  rate: 0.125
  burst: 4
  emit_start: 0.125
  emit_end: 1.375
  max_count: 1
  seed: 1
  lifetime: 1.375
  lifetime_spread: 1.875
  center: [1.125, 0.875, 0.125]
  extent: [0.875, 0.25, 1.5]
  direction: [0.75, 0.625, 1.75]
  speed: 2.25
  speed_spread: 0.75
  gravity: [0.5, 0.5, 1.75]
  drag: 3.5
  spin: 1
  spin_spread: 2.875
  size: 3.5
  colors: [[1, 1, 2, 2]]
  sizes: [0, 0]
- type: PagedNode
  name: translation
  rotation: [2.375, 1.75, 1.75, 3.375]
  scale: [1.625, 1.125, 3]
  matrix: [[1.75, 2.25, 3.125, 1.5], [2, 1.5, 0.5, 1.125], [2.875, 1.25, 0.375, 1.375]]
  frustum_culled: false
  lights:
  - {ref: translation-5}
  - {ref: translation-5}
  measure: pixels
  units: node
  match: all
  center: [3.25, 2.375, 2]
  from_bound: true
  ranges: [[0, 0.25], [0.5, 0.75], [1, 1.25], [1.5, 1.75]]
  controllers:
  - type: LookAtController
    name: lift
    target: {ref: mass-4}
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
- {ref: mass-9}
- type: OrderState
  name: translation
  protect: true
  layer: 2
- type: MirrorNode
  name: left arm
  translation: [0.875, 0.375, 3.75]
  scale: [2.625, 3.125, 2.75]
  matrix: [[0.625, 2.875, 2.375, 1.25], [3.125, 3.25, 3, 3.25], [0.375, 1.625, 3.125, 0.875]]
  visible: false
  lights:
  - {ref: mass-2}
  normal: [3.75, 1.375, 2.25]
  reflectance: 1.875
  states:
  - {ref: left_arm-3}
- type: LodNode
  id: lift-9
  name: lift
  translation: [2.375, 1.375, 1.25]
  rotation: [2.5, 1.875, 3.875, 0]
  scale: [0.25, 1.125, 2.125]
  visible: false
  frustum_culled: false
  lights:
  - {ref: mass-2}
  units: node
  match: last
  center: [2.875, 2.625, 3.75]
  ranges: [[0, 0.25], [0.5, 0.75], [1, 1.25], [1.5, 1.75]]
  states:
  - {ref: cullstate}
  - {ref: left_arm-5}
  - {ref: left_arm-5}
  - type: FogState
    id: translation-4
    name: translation
    override: true
    protect: true
    enabled: false
    mode: exp
    radial: true
    relative: true
- {ref: lamp}
- {ref: translation-2}
- type: FlipController
  name: translation
  start: 1.25
  end: 1.75
  frequency: 2.875
  phase: 4
  repeat: wrap
  wrap_end: hold
  precision: float
  interval: 1.125
- type: Cylinder
  name: lift
  height: 3.625
  taper: 1.375
  segments: 3
- {ref: lift-8}
- {ref: mass-4}
