bough: 1
root:
  type: SoundSource
  music: true
  sound: {type: Sound, filename: ../tone.ogg}
