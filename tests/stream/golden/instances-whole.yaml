bough: 1
types:
  bough:Change: {}
  bough:Cue: {}
  bough:Instance: {}
  bough:Source: {}
root:
  type: Node
  children:
  - type: Instance
    source: instances-source.yaml
    up: "y"
    unit: 1
    parts:
    - {ref: gate}
    - {ref: door}
    - {ref: material}
    - null
    - null
    mixer: {ref: mixer}
    changes:
    - node: gone
      set:
        visible: false
    loaded:
      type: Source
      parts:
      - {ref: gate-2}
      - {ref: door-2}
      - {ref: material-2}
      - {ref: box}
      - {ref: bell}
      file_sum: 3383248109
      sums: [[371620655, 2599982500], [2762587851, 1637700905], [0, 0], [0, 0], [2454923913,
          0], [555852057, 4163076249]]
      scene:
        type: Scene
        up: z
        unit: 0.5
        root:
          type: Node
          id: gate-2
          name: gate
          children:
          - type: Mesh
            id: door-2
            name: door
            states:
            - type: Material
              id: material-2
            geometry:
              type: Box
              id: box
          - type: Node
            id: bell
            name: bell
        clips:
        - type: Clip
          id: Open
          name: Open
          tracks:
          - type: KeyframeController
            target: {ref: door-2}
            field: translation.z
            times: [0, 1]
            values: [0, 2]
    controllers:
    - type: Mixer
      id: mixer
      layers:
      - type: Layer
        since: 1
        fade_start: 1
        fade_duration: 0.25
        fade_from: 0
        at_end: cycle
        originals:
        - {ref: door-2}
        targets:
        - {ref: door}
        track_targets: [0]
        clip: {ref: Open}
    children:
    - type: Node
      rotation: [-0.70710677, 0, 0, 0.70710677]
      scale: [0.5, 0.5, 0.5]
      children:
      - type: Node
        id: gate
        name: gate
        children:
        - type: Mesh
          id: door
          name: door
          scale: [2, 2, 2]
          states:
          - type: Material
            id: material
            opacity: 0.5
          geometry: {ref: box}
          children:
          - type: Node
            name: knob
    play:
    - clip: Open
      at: 1
      fade: 0.25
      repeat: cycle
  - type: Camera
    controllers:
    - type: LookAtController
      at: {ref: door}
