"""Practice that names the mistake: quizzes, checks of hand traces and code, and exam sheets."""
