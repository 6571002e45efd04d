bough: 1
types:
  bough:Parameter: {}
  bough:ScriptChange: {}
  bough:ScriptController: {}
root:
  type: Node
  id: it
  name: it
  translation: [1, 3, 0]
  controllers:
  - type: ScriptController
    script: |
      function apply(self, target, time)
        target.translation = target.translation + vec(0, self.speed * time, 0)
      end
    parameters:
      speed: 3
    undo:
    - type: ScriptChange
      target: {ref: it}
      field: translation
      is_made: true
      found_numbers: [[1, 0, 0]]
      left_numbers: [[1, 3, 0]]
