bough: 1
root:
  type: Node
  user_data: [{type: Entity, saved_at: 12.5}]
  children:
    - type: Node
      collision_layers: 6
      user_data:
        - type: Entity
          id: hero
          components:
            - {type: Character, velocity: [1, 2, 3], gravity: 20, up: [0, 0, 1], radius: 0.5, height: 2,
               step_height: 0.25, slope_limit: 40, layers: 2, blocked_by: 3, hidden_too: true, grounded: true,
               hit_wall: true, hit_ceiling: true, squeezed: true, ground_normal: [0, 0, 1]}
    - type: Camera
      user_data:
        - type: Entity
          id: eye
          visitors: [{ref: hero}]
          components:
            - {type: Trigger, size: [1, 2, 3], radius: 4, notices: 2}
            - {type: FollowCamera, target: {ref: hero}, offset: [0, 0, 1], up: [0, 0, 1], yaw: 90, pitch: 30,
               distance: 8, radius: 0.5, return_speed: 2, blocked_by: 5, hidden_too: true, pulled_in: 1}
            - {type: TriggerEvent, trigger: {ref: eye}, visitor: {ref: hero}, entered: true}
