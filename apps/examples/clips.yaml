# A skinned strip that also morphs. "sway" fades into "bow" from 1 s to 2 s, and "swell" is added.
bough: 1
root:
  type: Node
  controllers:
    - type: Mixer
      layers:
        - {type: Layer, clip: {ref: sway}, fade_start: 1, fade_duration: 1, fade_to: 0}
        - {type: Layer, clip: {ref: bow}, fade_start: 1, fade_duration: 1, fade_from: 0}
        - {type: Layer, clip: {ref: swell}, mode: add, weight: 0.7}
  children:
    - type: Node
      id: foot
      children:
        - type: Node
          id: waist
          translation: [0, 1, 0]
          children: [{type: Mesh, name: hat, translation: [0, 1.15, 0], geometry: {type: Cylinder, radius: 0.4, height: 0.3, taper: 1}}]
    - type: Mesh
      id: strip
      states: [{type: Material, diffuse: [0.5, 0.85, 0.5, 1]}, {type: CullState, faces: none}]
      skin:
        type: Skin
        bones: [{ref: foot}, {ref: waist}]
        inverse_binds: [[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0], [1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1, 0]]
      geometry:
        type: VertexGeometry
        positions: [[-0.2, 0, 0], [0.2, 0, 0], [-0.2, 1, 0], [0.2, 1, 0], [-0.2, 2, 0], [0.2, 2, 0]]
        indices: [0, 1, 3, 0, 3, 2, 2, 3, 5, 2, 5, 4]
        joints: [[0, 1], [0, 1], [0, 1], [0, 1], [0, 1], [0, 1]]
        weights: [[1, 0], [1, 0], [0.5, 0.5], [0.5, 0.5], [0, 1], [0, 1]]
        morph_positions: [[0, 0, 0], [0, 0, 0], [-0.5, 0, 0], [0.5, 0, 0], [0, 0, 0], [0, 0, 0]]
clips:
  - type: Clip
    id: sway
    name: sway
    repeat: cycle
    events: [{type: ClipEvent, name: upright, time: 0.25}]
    tracks:
      - {type: KeyframeController, target: {ref: waist}, field: rotation, times: [0, 0.5], easing: sine,
         values: [{axis: [0, 0, 1], degrees: -40}, {axis: [0, 0, 1], degrees: 40}]}
  - type: Clip
    id: bow
    name: bow
    repeat: cycle
    tracks:
      - {type: KeyframeController, target: {ref: waist}, field: rotation, times: [0, 1], easing: sine,
         values: [[0, 0, 0, 1], {axis: [1, 0, 0], degrees: 80}]}
  - type: Clip
    id: swell
    name: swell
    repeat: cycle
    tracks: [{type: KeyframeController, target: {ref: strip}, field: morph_weights, times: [0, 0.7], values: [0, 1]}]
