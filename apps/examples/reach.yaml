# Inverse kinematics: a turntable and two hinges with limits reach for a moving ball.
bough: 1
root:
  type: Node
  children:
    - {type: Mesh, geometry: {type: Cylinder, radius: 3, height: 0.1}}
    - type: Mesh
      id: ball
      translation: [1.8, 1.6, 0]
      geometry: {type: Sphere, radius: 0.2}
      states: [{type: Material, diffuse: [0.95, 0.3, 0.25, 1]}]
      controllers:
        - {type: WaveController, field: translation.y, period: 2}
        - {type: WaveController, field: translation.z, amplitude: 1.5, period: 3}
    - type: Node
      id: turntable
      states: [{type: Material, diffuse: [0.95, 0.75, 0.2, 1]}]
      controllers:
        - type: IkController
          joints:
            - {type: IkJoint, node: {ref: turntable}, min: [0, -180, 0], max: [0, 180, 0]}
            - {type: IkJoint, node: {ref: shoulder}, min: [0, 0, -80], max: [0, 0, 45]}
            - {type: IkJoint, node: {ref: elbow}, min: [0, 0, -150], max: [0, 0, -5]}
          goals: [{type: IkGoal, effector: {ref: hand}, at: {ref: ball}}]
      children:
        - type: Node
          id: shoulder
          children:
            - {type: Mesh, translation: [0, 1, 0], geometry: {type: Box, id: limb, size: [0.25, 2, 0.25]}}
            - type: Node
              id: elbow
              translation: [0, 2, 0]
              children:
                - {type: Mesh, translation: [0, 1, 0], geometry: {ref: limb}}
                - {type: Node, id: hand, translation: [0, 2, 0]}
