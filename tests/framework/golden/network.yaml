bough: 1
root:
  type: Node
  user_data:
    - type: Entity
      components:
        - {type: Replicated, owner: 2}
        - {type: PlayerEvent, player: 3, outcome: timed_out}
