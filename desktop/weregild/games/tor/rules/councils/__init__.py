"""Councils and Skill endeavours."""
