# The joints and clips that the hero and the monsters share. It faces +z, and has no meshes.
bough: 1
root:
  type: Node
  children:
    - type: Node
      name: hips
      id: hips
      translation: [0, 0.86, 0]
      children:
        - type: Node
          name: chest
          id: chest
          translation: [0, 0.08, 0]
          children:
            - {type: Node, name: head, id: head, translation: [0, 0.56, 0]}
            - {type: Node, name: arm.l, id: arm_l, translation: [0.3, 0.46, 0]}
            - type: Node
              name: arm.r
              id: arm_r
              translation: [-0.3, 0.46, 0]
              children: [{type: Node, name: hand.r, id: hand_r, translation: [0, -0.56, 0]}]
        - type: Node
          name: leg.l
          id: leg_l
          translation: [0.12, 0, 0]
          children: [{type: Node, name: shin.l, id: shin_l, translation: [0, -0.43, 0]}]
        - type: Node
          name: leg.r
          id: leg_r
          translation: [-0.12, 0, 0]
          children: [{type: Node, name: shin.r, id: shin_r, translation: [0, -0.43, 0]}]
clips:
  - type: Clip
    name: idle
    repeat: wrap
    tracks:
      - {type: KeyframeController, target: {ref: chest}, field: rotation, easing: sine, times: [0, 0.8, 1.6],
         values: [{axis: [1, 0, 0], degrees: 1}, {axis: [1, 0, 0], degrees: 4}, {axis: [1, 0, 0], degrees: 1}]}
      - {type: KeyframeController, target: {ref: arm_r}, field: rotation, easing: sine, times: [0, 0.8, 1.6],
         values: [{axis: [1, 0, 0], degrees: -14}, {axis: [1, 0, 0], degrees: -20}, {axis: [1, 0, 0], degrees: -14}]}
      - {type: KeyframeController, target: {ref: hips}, field: translation, easing: sine, times: [0, 0.8, 1.6],
         values: [[0, 0.86, 0], [0, 0.845, 0], [0, 0.86, 0]]}
  - type: Clip
    name: walk
    repeat: wrap
    tracks:
      - {type: KeyframeController, target: {ref: leg_l}, field: rotation, easing: sine, times: [0, 0.45, 0.9],
         values: [{axis: [1, 0, 0], degrees: 26}, {axis: [1, 0, 0], degrees: -26}, {axis: [1, 0, 0], degrees: 26}]}
      - {type: KeyframeController, target: {ref: leg_r}, field: rotation, easing: sine, times: [0, 0.45, 0.9],
         values: [{axis: [1, 0, 0], degrees: -26}, {axis: [1, 0, 0], degrees: 26}, {axis: [1, 0, 0], degrees: -26}]}
      - {type: KeyframeController, target: {ref: shin_l}, field: rotation, easing: sine, times: [0, 0.225, 0.45, 0.675, 0.9],
         values: [{axis: [1, 0, 0], degrees: 13.3333}, {axis: [1, 0, 0], degrees: 40}, {axis: [1, 0, 0], degrees: 5}, {axis: [1, 0, 0], degrees: 5}, {axis: [1, 0, 0], degrees: 13.3333}]}
      - {type: KeyframeController, target: {ref: shin_r}, field: rotation, easing: sine, times: [0, 0.225, 0.45, 0.675, 0.9],
         values: [{axis: [1, 0, 0], degrees: 5}, {axis: [1, 0, 0], degrees: 5}, {axis: [1, 0, 0], degrees: 13.3333}, {axis: [1, 0, 0], degrees: 40}, {axis: [1, 0, 0], degrees: 5}]}
      - {type: KeyframeController, target: {ref: arm_l}, field: rotation, easing: sine, times: [0, 0.45, 0.9],
         values: [{axis: [1, 0, 0], degrees: -18}, {axis: [1, 0, 0], degrees: 18}, {axis: [1, 0, 0], degrees: -18}]}
      - {type: KeyframeController, target: {ref: arm_r}, field: rotation, easing: sine, times: [0, 0.45, 0.9],
         values: [{axis: [1, 0, 0], degrees: 3}, {axis: [1, 0, 0], degrees: -33}, {axis: [1, 0, 0], degrees: 3}]}
      - {type: KeyframeController, target: {ref: chest}, field: rotation, times: [0],
         values: [{axis: [1, 0, 0], degrees: 4}]}
      - {type: KeyframeController, target: {ref: hips}, field: translation, easing: sine, times: [0, 0.225, 0.45, 0.675, 0.9],
         values: [[0, 0.82, 0], [0, 0.86, 0], [0, 0.82, 0], [0, 0.86, 0], [0, 0.82, 0]]}
  - type: Clip
    name: run
    repeat: wrap
    tracks:
      - {type: KeyframeController, target: {ref: leg_l}, field: rotation, easing: sine, times: [0, 0.28, 0.56],
         values: [{axis: [1, 0, 0], degrees: 50}, {axis: [1, 0, 0], degrees: -50}, {axis: [1, 0, 0], degrees: 50}]}
      - {type: KeyframeController, target: {ref: leg_r}, field: rotation, easing: sine, times: [0, 0.28, 0.56],
         values: [{axis: [1, 0, 0], degrees: -50}, {axis: [1, 0, 0], degrees: 50}, {axis: [1, 0, 0], degrees: -50}]}
      - {type: KeyframeController, target: {ref: shin_l}, field: rotation, easing: sine, times: [0, 0.14, 0.28, 0.42, 0.56],
         values: [{axis: [1, 0, 0], degrees: 31.6667}, {axis: [1, 0, 0], degrees: 95}, {axis: [1, 0, 0], degrees: 5}, {axis: [1, 0, 0], degrees: 5}, {axis: [1, 0, 0], degrees: 31.6667}]}
      - {type: KeyframeController, target: {ref: shin_r}, field: rotation, easing: sine, times: [0, 0.14, 0.28, 0.42, 0.56],
         values: [{axis: [1, 0, 0], degrees: 5}, {axis: [1, 0, 0], degrees: 5}, {axis: [1, 0, 0], degrees: 31.6667}, {axis: [1, 0, 0], degrees: 95}, {axis: [1, 0, 0], degrees: 5}]}
      - {type: KeyframeController, target: {ref: arm_l}, field: rotation, easing: sine, times: [0, 0.28, 0.56],
         values: [{axis: [1, 0, 0], degrees: -35}, {axis: [1, 0, 0], degrees: 35}, {axis: [1, 0, 0], degrees: -35}]}
      - {type: KeyframeController, target: {ref: arm_r}, field: rotation, easing: sine, times: [0, 0.28, 0.56],
         values: [{axis: [1, 0, 0], degrees: 20}, {axis: [1, 0, 0], degrees: -50}, {axis: [1, 0, 0], degrees: 20}]}
      - {type: KeyframeController, target: {ref: chest}, field: rotation, times: [0],
         values: [{axis: [1, 0, 0], degrees: 13}]}
      - {type: KeyframeController, target: {ref: hips}, field: translation, easing: sine, times: [0, 0.14, 0.28, 0.42, 0.56],
         values: [[0, 0.77, 0], [0, 0.86, 0], [0, 0.77, 0], [0, 0.86, 0], [0, 0.77, 0]]}
  - type: Clip
    name: slash
    repeat: clamp
    events: [{type: ClipEvent, name: strike, time: 0.155}]
    tracks:
      - {type: KeyframeController, target: {ref: chest}, field: rotation, easing: sine, times: [0, 0.09, 0.22, 0.42],
         values: [{axis: [0, 1, 0], degrees: -20}, {axis: [0, 1, 0], degrees: -65}, {axis: [0, 1, 0], degrees: 70}, {axis: [0, 1, 0], degrees: 25}]}
      - {type: KeyframeController, target: {ref: arm_r}, field: rotation, easing: sine, times: [0, 0.09, 0.22, 0.42],
         values: [{axis: [1, 0, 0], degrees: -50}, {axis: [1, 0, 0], degrees: -85}, {axis: [1, 0, 0], degrees: -80}, {axis: [1, 0, 0], degrees: -40}]}
      - {type: KeyframeController, target: {ref: hand_r}, field: rotation, easing: sine, times: [0, 0.09, 0.22, 0.42],
         values: [{axis: [1, 0, 0], degrees: 40}, {axis: [1, 0, 0], degrees: 75}, {axis: [1, 0, 0], degrees: 80}, {axis: [1, 0, 0], degrees: 30}]}
  - type: Clip
    name: chop
    repeat: clamp
    events: [{type: ClipEvent, name: strike, time: 0.605}]
    tracks:
      - {type: KeyframeController, target: {ref: chest}, field: rotation, easing: sine, times: [0, 0.5, 0.62, 1.1],
         values: [{axis: [1, 0, 0], degrees: 0}, {axis: [1, 0, 0], degrees: -16}, {axis: [1, 0, 0], degrees: 28}, {axis: [1, 0, 0], degrees: 5}]}
      - {type: KeyframeController, target: {ref: arm_r}, field: rotation, easing: sine, times: [0, 0.5, 0.62, 1.1],
         values: [{axis: [1, 0, 0], degrees: -30}, {axis: [1, 0, 0], degrees: -175}, {axis: [1, 0, 0], degrees: -60}, {axis: [1, 0, 0], degrees: -25}]}
      - {type: KeyframeController, target: {ref: hand_r}, field: rotation, easing: sine, times: [0, 0.5, 0.62, 1.1],
         values: [{axis: [1, 0, 0], degrees: 0}, {axis: [1, 0, 0], degrees: 30}, {axis: [1, 0, 0], degrees: 65}, {axis: [1, 0, 0], degrees: 10}]}
  - type: Clip
    name: roll
    repeat: clamp
    tracks:
      - {type: KeyframeController, target: {ref: hips}, field: rotation, times: [0, 0.153, 0.307, 0.46],
         values: [{axis: [1, 0, 0], degrees: 0}, {axis: [1, 0, 0], degrees: 120}, {axis: [1, 0, 0], degrees: 240}, {axis: [1, 0, 0], degrees: 360}]}
      - {type: KeyframeController, target: {ref: hips}, field: translation, easing: sine, times: [0, 0.1, 0.36, 0.46],
         values: [[0, 0.8, 0], [0, 0.5, 0], [0, 0.5, 0], [0, 0.8, 0]]}
      - {type: KeyframeController, target: {ref: chest}, field: rotation, times: [0],
         values: [{axis: [1, 0, 0], degrees: 60}]}
      - {type: KeyframeController, target: {ref: leg_l}, field: rotation, times: [0],
         values: [{axis: [1, 0, 0], degrees: -100}]}
      - {type: KeyframeController, target: {ref: leg_r}, field: rotation, times: [0],
         values: [{axis: [1, 0, 0], degrees: -100}]}
      - {type: KeyframeController, target: {ref: shin_l}, field: rotation, times: [0],
         values: [{axis: [1, 0, 0], degrees: 125}]}
      - {type: KeyframeController, target: {ref: shin_r}, field: rotation, times: [0],
         values: [{axis: [1, 0, 0], degrees: 125}]}
  - type: Clip
    name: flinch
    repeat: clamp
    tracks:
      - {type: KeyframeController, target: {ref: chest}, field: rotation, easing: sine, times: [0, 0.08, 0.35],
         values: [{axis: [1, 0, 0], degrees: 0}, {axis: [1, 0, 0], degrees: -32}, {axis: [1, 0, 0], degrees: 0}]}
      - {type: KeyframeController, target: {ref: head}, field: rotation, easing: sine, times: [0, 0.1, 0.35],
         values: [{axis: [1, 0, 0], degrees: 0}, {axis: [1, 0, 0], degrees: -25}, {axis: [1, 0, 0], degrees: 0}]}
  - type: Clip
    name: slump
    repeat: wrap
    tracks:
      - {type: KeyframeController, target: {ref: hips}, field: translation, times: [0],
         values: [[0, 0.12, 0]]}
      - {type: KeyframeController, target: {ref: chest}, field: rotation, times: [0],
         values: [{axis: [1, 0, 0], degrees: 32}]}
      - {type: KeyframeController, target: {ref: head}, field: rotation, times: [0],
         values: [{axis: [1, 0, 0], degrees: 38}]}
      - {type: KeyframeController, target: {ref: leg_l}, field: rotation, times: [0],
         values: [{axis: [1, 0, 0], degrees: -88}]}
      - {type: KeyframeController, target: {ref: leg_r}, field: rotation, times: [0],
         values: [{axis: [1, 0, 0], degrees: -118}]}
      - {type: KeyframeController, target: {ref: shin_l}, field: rotation, times: [0],
         values: [{axis: [1, 0, 0], degrees: 0}]}
      - {type: KeyframeController, target: {ref: shin_r}, field: rotation, times: [0],
         values: [{axis: [1, 0, 0], degrees: 62}]}
      - {type: KeyframeController, target: {ref: arm_l}, field: rotation, times: [0],
         values: [{axis: [1, 0, 0], degrees: -32}]}
      - {type: KeyframeController, target: {ref: arm_r}, field: rotation, times: [0],
         values: [{axis: [1, 0, 0], degrees: -45}]}
      - {type: KeyframeController, target: {ref: hand_r}, field: rotation, times: [0],
         values: [{axis: [1, 0, 0], degrees: 20}]}
  - type: Clip
    name: fall
    repeat: clamp
    tracks:
      - {type: KeyframeController, target: {ref: hips}, field: rotation, easing: sine, times: [0, 0.45, 0.55, 0.65],
         values: [{axis: [1, 0, 0], degrees: 0}, {axis: [1, 0, 0], degrees: -90}, {axis: [1, 0, 0], degrees: -84}, {axis: [1, 0, 0], degrees: -90}]}
      - {type: KeyframeController, target: {ref: hips}, field: translation, easing: sine, times: [0, 0.45, 0.55, 0.65],
         values: [[0, 0.86, 0], [0, 0.12, -0.3], [0, 0.17, -0.3], [0, 0.12, -0.3]]}
      - {type: KeyframeController, target: {ref: arm_l}, field: rotation, easing: sine, times: [0, 0.5],
         values: [{axis: [0, 0, 1], degrees: 0}, {axis: [0, 0, 1], degrees: 70}]}
      - {type: KeyframeController, target: {ref: arm_r}, field: rotation, easing: sine, times: [0, 0.5],
         values: [{axis: [0, 0, 1], degrees: 0}, {axis: [0, 0, 1], degrees: -50}]}
      - {type: KeyframeController, target: {ref: hand_r}, field: rotation, easing: sine, times: [0, 0.5],
         values: [{axis: [0, 1, 0], degrees: 0}, {axis: [0, 1, 0], degrees: -90}]}
      - {type: KeyframeController, target: {ref: chest}, field: rotation, times: [0],
         values: [{axis: [1, 0, 0], degrees: 0}]}
      - {type: KeyframeController, target: {ref: leg_l}, field: rotation, times: [0],
         values: [{axis: [1, 0, 0], degrees: 0}]}
      - {type: KeyframeController, target: {ref: leg_r}, field: rotation, times: [0],
         values: [{axis: [1, 0, 0], degrees: -25}]}
      - {type: KeyframeController, target: {ref: shin_l}, field: rotation, times: [0],
         values: [{axis: [1, 0, 0], degrees: 0}]}
      - {type: KeyframeController, target: {ref: shin_r}, field: rotation, times: [0],
         values: [{axis: [1, 0, 0], degrees: 50}]}
