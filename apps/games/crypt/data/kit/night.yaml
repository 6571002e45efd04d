# The moon, and the little light that reaches everywhere.
bough: 1
root:
  type: Node
  children:
    - {type: Light, name: moon, direction: [0.45, -1, 0.3], color: [0.26, 0.33, 0.52], shadows: true}
    - {type: Light, kind: ambient, color: [0.13, 0.13, 0.19]}
