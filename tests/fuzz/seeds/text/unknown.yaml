bough: 1
types:
  Crate:
    parent: Mesh
    version: 2
    fields:
      mass: {kind: float, default: 5}
      lid: {kind: link, target: Hinge}
      stack: weak_list
      hoops: {kind: array, element: uint, width: 2}
  Hinge: {parent: Controller, fields: {side: {kind: choice, choices: [left, right]}}}
  Scene: {fields: {up: {kind: choice, choices: [w, z]}}}
  Node: {version: 1, fields: {layer: int}}
up: w
root:
  type: Crate
  id: a
  layer: -4
  hoops: [[1, 300]]
  lid: {type: Hinge, side: right}
  stack: [{ref: a}, null]
  controllers: [{type: WaveController, field: mass}]
  user_data: [{type: UserData, name: "k\u00e9y", numbers: [1e300, "nan(0x7ff0000000000001)"], link: {ref: a}}]
