# A BSP tree puts five panes in order from any side, with no sorting and no depth buffer.
bough: 1
user_data: [{type: UserData, name: camera, text: main}]
root:
  type: Node
  children:
    - {type: Camera, name: main, translation: [5.5, 2.6, 6.5], fov: 34, controllers: [{type: LookAtController}]}
    - type: BspNode
      name: middle
      controllers: [{type: SpinController, rate: 0.4}]
      states:
        - {type: OrderState, sorted: false}
        - {type: DepthState, test: false, write: false}
        - {type: BlendState}
      children:  # positive, in the plane, negative
        - type: BspNode
          offset: 1.2
          children:
            - {type: Mesh, name: red, translation: [2.4, 0, 0], geometry: {type: Box, id: pane, size: [0.06, 2.6, 2.6]},
               states: [{type: Material, diffuse: [1, 0.3, 0.3, 0.8]}]}
            - {type: Mesh, name: amber, translation: [1.2, 0, 0], geometry: {ref: pane},
               states: [{type: Material, diffuse: [1, 0.75, 0.2, 0.8]}]}
        - {type: Mesh, name: green, geometry: {ref: pane},
           states: [{type: Material, diffuse: [0.3, 0.9, 0.4, 0.8]}]}
        - type: BspNode
          offset: -1.2
          children:
            - {type: Node}
            - {type: Mesh, name: blue, translation: [-1.2, 0, 0], geometry: {ref: pane},
               states: [{type: Material, diffuse: [0.3, 0.6, 1, 0.8]}]}
            - {type: Mesh, name: violet, translation: [-2.4, 0, 0], geometry: {ref: pane},
               states: [{type: Material, diffuse: [0.7, 0.4, 1, 0.8]}]}
