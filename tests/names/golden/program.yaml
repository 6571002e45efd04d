bough: 1
types:
  Engine:
    parent: Node
    version: 0
  Entity:
    parent: Node
    version: 0
    fields:
      voice: {kind: link, target: Sound}
  Gadget:
    parent: Node
    version: 0
    fields:
      power: {kind: float, default: 1}
      twin: {kind: weak, target: Gadget}
  Gizmo:
    parent: Object
    version: 0
    fields:
      power: {kind: int, default: 0}
  Hall:
    parent: RoomGroup
    version: 0
    fields:
      dim: {kind: bool, default: false}
      floor: {kind: text}
      glow: {kind: float, default: 0}
      storey: {kind: uint, default: 0}
      gizmo: {kind: link, target: Gizmo}
  Instance:
    parent: Node
    version: 3
  Sound:
    parent: Object
    version: 0
    fields:
      volume: {kind: float, default: 0}
root:
  type: Hall
  name: hall
  dim: true
  floor: oak
  storey: 2
  gizmo:
    type: Gizmo
    name: gizmo
    power: -7
  controllers:
  - type: KeyframeController
    field: glow
    times: [0, 2]
    values: [0, 8]
  children:
  - type: Gadget
    name: first
    power: 5
    twin: {ref: second}
  - type: Gadget
    id: second
    name: second
  - type: Entity
    name: entity
    voice:
      type: Sound
      name: voice
      volume: 0.5
  - type: Engine
    name: engine
  - type: Instance
    name: instance
