# A figure that faces +z, with two clips: "Walk", on the spot, and "Wave".
bough: 1
root:
  type: Node
  name: figure
  states: [{type: Material, diffuse: [0.25, 0.45, 0.8, 1]}]
  children:
    - {type: Mesh, name: chest, translation: [0, 1.1, 0], geometry: {type: Box, size: [0.5, 0.65, 0.3]}}
    - type: Mesh
      name: head
      translation: [0, 1.65, 0]
      geometry: {type: Sphere, radius: 0.2}
      states: [{type: Material, diffuse: [0.9, 0.72, 0.58, 1]}]
    - type: Node
      name: left arm
      id: left_arm
      translation: [0.34, 1.4, 0]
      children: [{type: Mesh, translation: [0, -0.36, 0], geometry: {type: Box, id: limb, size: [0.16, 0.76, 0.16]}}]
    - type: Node
      name: right arm
      id: right_arm
      translation: [-0.34, 1.4, 0]
      children: [{type: Mesh, translation: [0, -0.36, 0], geometry: {ref: limb}}]
    - type: Node
      name: left leg
      id: left_leg
      translation: [0.13, 0.76, 0]
      children: [{type: Mesh, translation: [0, -0.38, 0], geometry: {ref: limb}}]
    - type: Node
      name: right leg
      id: right_leg
      translation: [-0.13, 0.76, 0]
      children: [{type: Mesh, translation: [0, -0.38, 0], geometry: {ref: limb}}]
clips:
  - type: Clip
    name: Walk
    repeat: wrap
    tracks:
      - {type: KeyframeController, target: {ref: left_leg}, field: rotation, easing: sine, times: [0, 0.5, 1],
         values: &forth [{axis: [1, 0, 0], degrees: 30}, {axis: [1, 0, 0], degrees: -30}, {axis: [1, 0, 0], degrees: 30}]}
      - {type: KeyframeController, target: {ref: right_leg}, field: rotation, easing: sine, times: [0, 0.5, 1],
         values: &back [{axis: [1, 0, 0], degrees: -30}, {axis: [1, 0, 0], degrees: 30}, {axis: [1, 0, 0], degrees: -30}]}
      - {type: KeyframeController, target: {ref: left_arm}, field: rotation, easing: sine, times: [0, 0.5, 1], values: *back}
      - {type: KeyframeController, target: {ref: right_arm}, field: rotation, easing: sine, times: [0, 0.5, 1], values: *forth}
  - type: Clip
    name: Wave
    repeat: wrap
    tracks:
      - {type: KeyframeController, target: {ref: right_arm}, field: rotation, easing: sine, times: [0, 0.4, 0.8],
         values: [{axis: [0, 0, 1], degrees: -160}, {axis: [0, 0, 1], degrees: -120}, {axis: [0, 0, 1], degrees: -160}]}
