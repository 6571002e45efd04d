bough: 1
root:
  type: Node
  children:
    - {type: Node, name: hero, user_data: [{type: Entity, id: hero}]}
    - type: Node
      name: guard
      user_data:
        - type: Entity
          components:
            - {type: Character}
            - type: Agent
              target: {ref: hero}
              goal: [1, 2, 3]
              speed: 2
              stop_distance: 1.5
              turn_speed: 90
              reachable: true
              arrived: true
              waiting: true
              path_length: 7
              planned_from: [4, 5, 6]
              planned_to: [1, 2, 4]
              planned_on: 12345
              next_corner: 3
