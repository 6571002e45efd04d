bough: 1
root:
  type: Node
  user_data: [{type: Entity, id: farm}]
  children:
    - type: SoundSource
      sound: {type: Sound, encoded: !!binary UklGRiYAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YQIAAACA/w==}
      playing: false
      loop: true
      gain: 0.5
      pitch: 2
      near: 3
      rolloff: 4
      user_data:
        - type: Entity
          enabled: false
          parent: {ref: farm}
          delayed: [{type: DelayedCommand, command: enable, seconds: 1.5}]
