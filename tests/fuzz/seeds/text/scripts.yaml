bough: 1
root:
  type: Node
  id: top
  controllers:
    - type: ScriptController
      parameters: {n: 3, on: true, v: [1, 2, 3], s: word, o: {ref: top}, k: {kind: rotation}}
      script: function apply(self, target, time) target.translation = self.v * time end
      undo:
        - {type: ScriptChange, target: {ref: top}, field: scale, is_made: true,
           found_numbers: [[2, 2, 2]], left_numbers: [[1, 1, 1]]}
