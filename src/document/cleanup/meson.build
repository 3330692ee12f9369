cleanup_sources = files(
  'basket.c',
  'estimate.c',
  'outcome.c',
  'pick.c',
  'question.c',
  'removal.c',
  'review.c',
  'trash-survey.c',
)
